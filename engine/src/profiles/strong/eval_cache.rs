//! The scores of the positions that a worker evaluated last.

use leiserchess_search::Score;

/// It takes 64 KB. A larger one costs more in cache misses than it saves.
const ENTRIES: usize = 1 << 13;

/// Each entry is a position's key, with its score in place of the low sixteen bits. Most of those
/// bits are the entry's index.
#[derive(Clone)]
pub(crate) struct EvalCache(Box<[u64; ENTRIES]>);

impl Default for EvalCache {
    fn default() -> Self {
        Self(vec![0; ENTRIES].try_into().expect("it has that length"))
    }
}

impl EvalCache {
    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<Score> {
        let entry = self.0[key as usize % ENTRIES];
        ((entry ^ key) >> u16::BITS == 0).then(|| Score::new((entry as i16).into()))
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, key: u64, score: Score) {
        let bits = u64::from(score.centipawns() as u16);
        self.0[key as usize % ENTRIES] = key >> u16::BITS << u16::BITS | bits;
    }
}

#[test]
fn a_score_is_found_by_its_own_key_until_another_takes_its_place() {
    let (mut cache, key) = (EvalCache::default(), 0x1234_5678_9abc_def0);
    let rival = key ^ 1 << 40;
    cache.insert(key, Score::new(-10_000));
    assert_eq!(
        [key, rival, key ^ 1].map(|it| cache.get(it)),
        [Some(Score::new(-10_000)), None, None]
    );
    cache.insert(rival, Score::new(7));
    assert_eq!([key, rival].map(|it| cache.get(it)), [None, Some(Score::new(7))]);
}
