//! Whether looking deeper helps where the truth is known.

use leiserchess_bench_harness::shared::Chart;
use leiserchess_engine::board::kernel::{Ruleset, State};
use leiserchess_engine::board::{Edition, with_edition};
use leiserchess_engine::endgame::{self, Cache, Material};
use leiserchess_engine::{Evaluator, Options};
use rand::RngExt;
use serde_json::json;

use super::judge::Judge;
use super::solved::{Choice, Scope, add_clustering};
use super::tabled::{Scout, Tables};
use crate::choice::chance_of_error;
use crate::error::Result;
use crate::findings::{Cell, Findings, Table, curve, labels};
use crate::sampling::{Random, Seed, Tally, sample, try_sample};
use crate::tree::Player;
use crate::{DEFAULT_SEED, Study, checks, memory};

const HASH_MEGABYTES: usize = 1;
const DEEPEST: u32 = 16;
const CLUSTERING_BATCHES: u64 = 100;

/// How often a search throws away the true result of a position with two Kings and a Pawn, with
/// the classic evaluation and with worse ones.
///
/// Its tables are `errors`, `scopes` and `clustering`. [`Study::run`] first solves the endgame,
/// which [`Self::run_with`] saves.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Endgames {
    /// The rules.
    pub edition: Edition,
    /// The deepest search.
    pub depth: u32,
    /// For each coarsened evaluation, the centipawns to whose multiples it is rounded.
    pub rounding: Vec<u32>,
    /// For each noisy evaluation, the noise's standard deviation in centipawns.
    pub noise: Vec<u32>,
    /// The positions to sample for each scope.
    pub positions: u64,
    /// The seed of everything random.
    pub seed: u64,
}

impl Default for Endgames {
    fn default() -> Self {
        Self {
            edition: Edition::default(),
            depth: 6,
            rounding: vec![25, 100],
            noise: vec![25, 100],
            positions: 1000,
            seed: DEFAULT_SEED,
        }
    }
}

impl Study for Endgames {
    const NAME: &'static str = "endgames";

    fn check(&self) -> Result {
        checks::within("depth", self.depth, 1..=DEEPEST)?;
        checks::list_within("rounding", &self.rounding, 1..=checks::MAX_NOISE as u32)?;
        checks::list_within("noise", &self.noise, 1..=checks::MAX_NOISE as u32)?;
        checks::within("positions", self.positions, checks::SAMPLES)?;
        memory::check_fit("the transposition table", (HASH_MEGABYTES << 20) as f64)
    }

    fn run(&self) -> Result<Findings> {
        self.check()?;
        let (rules, material) = (self.edition.into(), Material::KingsAndPawn);
        self.run_with(&endgame::Table::load_or_build(rules, material, &Cache::off(), |_| {}))
    }
}

/// What one scope's positions gave.
struct Measured {
    scope: Scope,
    /// Each position paired with the draws that it took to find.
    share: Tally,
    /// The error of a move picked at random.
    guess: Tally,
    /// By judge and depth: the error paired with that at depth 1, and with that one ply shallower.
    errors: Vec<[Tally; 2]>,
}

impl Endgames {
    /// Like [`Study::run`], with the edition's table of two Kings and a Pawn at hand.
    pub fn run_with(&self, table: &endgame::Table) -> Result<Findings> {
        self.check()?;
        let fits =
            table.rules() == self.edition.into() && table.material() == Material::KingsAndPawn;
        let complaint =
            format!("the table must be that of two Kings and a Pawn in {}", self.edition);
        checks::require(fits, complaint)?;

        let evaluator = &Evaluator::new(&Options::default());
        let measure = |scope| self.measure(scope, table, evaluator);
        let measured = [measure(Scope::Critical)?, measure(Scope::Quiet(self.depth))?];
        let clustering = sample(Seed::new(self.seed), CLUSTERING_BATCHES, 2, || {
            |random, tallies| {
                with_edition!(self.edition, R => add_clustering::<R>(table, evaluator, random, tallies));
            }
        });
        let clustering = ["result", "evaluation"].into_iter().zip(clustering).map(|(of, tally)| {
            vec![("value", Cell::key(of)), ("clustering", Cell::Sampled(tally.mean()))]
        });
        Ok(Findings {
            study: Self::NAME,
            settings: json!({
                "rules": self.edition.to_string(), "depth": self.depth, "rounding": self.rounding,
                "noise": self.noise, "positions": self.positions, "seed": self.seed,
            }),
            tables: vec![
                self.errors(&measured),
                scopes(&measured),
                Table::new("clustering", "The clustering factor", clustering),
            ],
            charts: measured.iter().map(|each| (each.scope.name(), self.chart(each))).collect(),
        })
    }

    fn judges(&self) -> impl Iterator<Item = Judge> {
        let rounded = self.rounding.iter().copied().map(Judge::Rounded);
        let noisy = self.noise.iter().copied().map(Judge::Noisy);
        [Judge::Real, Judge::Blind].into_iter().chain(rounded).chain(noisy)
    }

    fn measure(
        &self,
        scope: Scope,
        table: &endgame::Table,
        evaluator: &Evaluator,
    ) -> Result<Measured> {
        let seed = Seed::new(self.seed).branch(u64::MAX - u64::from(scope == Scope::Critical));
        let depths = self.depth as usize;
        let tallies =
            try_sample(seed, self.positions, 2 + 2 * self.judges().count() * depths, || {
                let mut tables = Tables::new(HASH_MEGABYTES)?;
                Result::Ok(move |random: &mut Random, tallies: &mut [Tally]| {
                    let (choice, noise) = (scope.draw(table, random)?, Seed::new(random.random()));
                    let wrong = choice.moves.iter().filter(|&&(_, is_wrong)| is_wrong).count();
                    tallies[0].add_pair(1.0, choice.draws.into());
                    tallies[1].add(wrong as f64 / choice.moves.len() as f64);
                    let rows = tallies[2..].as_chunks_mut().0.chunks_mut(depths);
                    for (judge, row) in self.judges().zip(rows) {
                        let evaluate = |state: &State| judge.score(evaluator, noise, state);
                        let errors = with_edition!(self.edition, R => {
                            errors_by_depth::<R>(evaluate, &choice, &mut tables, self.depth)
                        });
                        for (index, [from_first, from_last]) in row.iter_mut().enumerate() {
                            from_first.add_pair(errors[index], errors[0]);
                            if index > 0 {
                                from_last.add_pair(errors[index], errors[index - 1]);
                            }
                        }
                    }
                    Ok(())
                })
            })?;
        let errors = tallies[2..].as_chunks().0.to_vec();
        Ok(Measured { scope, share: tallies[0], guess: tallies[1], errors })
    }

    fn errors(&self, measured: &[Measured]) -> Table {
        let rows = measured.iter().flat_map(|Measured { scope, errors, .. }| {
            let cases = self.judges().flat_map(|judge| (1..=self.depth).map(move |d| (judge, d)));
            cases.zip(errors).map(|((judge, depth), [from_first, from_last])| {
                vec![
                    ("scope", Cell::key(scope.name())),
                    ("evaluation", Cell::key(judge.name())),
                    ("centipawns", Cell::key(judge.centipawns())),
                    ("depth", Cell::key(depth)),
                    ("error", Cell::Sampled(from_first.mean())),
                    ("change", Cell::Sampled(from_last.difference())),
                    ("pathology", Cell::Sampled(from_first.ratio())),
                ]
            })
        });
        Table::new("errors", "The chance of throwing the result away, ± one standard error", rows)
    }

    fn chart(&self, Measured { scope, errors, .. }: &Measured) -> Chart {
        let rows = self.judges().zip(errors.chunks(self.depth as usize)).enumerate();
        let curves = rows.map(|(index, (judge, row))| {
            let look = match judge {
                Judge::Real => (0, 0),
                Judge::Blind => (2, 2),
                Judge::Rounded(_) => (1, index - 2),
                Judge::Noisy(_) => (3, index - 2 - self.rounding.len()),
            };
            let amount = judge.centipawns().map(|amount| format!(", {amount} cp"));
            let name = format!("{}{}", judge.name(), amount.unwrap_or_default());
            curve(name, look, row.iter().map(|[from_first, _]| from_first.mean()))
        });
        Chart {
            title: format!("Two Kings and a Pawn: {} choices", scope.name()),
            subtitle: format!(
                "By evaluation; {} positions, {} rules",
                self.positions, self.edition
            ),
            up: "Chance of throwing the result away",
            across: "Depth",
            steps: labels(1..=self.depth),
            curves: curves.collect(),
        }
    }
}

fn scopes(measured: &[Measured]) -> Table {
    let rows = measured.iter().map(|Measured { scope, share, guess, .. }| {
        vec![
            ("scope", Cell::key(scope.name())),
            ("share", Cell::Sampled(share.ratio())),
            ("random_error", Cell::Sampled(guess.mean())),
        ]
    });
    Table::new("scopes", "The share of all positions, and the error of a random move", rows)
}

/// The chance of a wrong move after a search to each depth from 1.
fn errors_by_depth<R: Ruleset>(
    evaluate: impl Fn(&State) -> i32,
    choice: &Choice,
    tables: &mut Tables,
    depth: u32,
) -> Vec<f64> {
    let mut scout = Scout::<R, _>::new(evaluate, choice.position.state(), tables);
    let mut moves: Vec<_> = choice.moves.iter().map(|&(legal, wrong)| (0, legal, wrong)).collect();
    let error_at = |depth| {
        // The order decides only how long this takes, as every tie is found.
        moves.sort_by_key(|&(score, ..)| -score);
        let mut best = None;
        for (score, legal, _) in &mut moves {
            *score = scout.score_from(*legal, depth, best);
            best = best.max(Some(*score));
        }
        chance_of_error(Player::Max, moves.iter().map(|&(score, _, wrong)| (score.into(), wrong)))
    };
    (1..=depth as u8).map(error_at).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::plain::{Node, Plain};
    use crate::game::solved::random_position;
    use crate::tree::{GameTree, alpha_beta};

    /// Any split of the moves into right and wrong will do, so this needs no endgame table.
    fn compare<R: Ruleset>(edition: Edition, judge: Judge, seed: Seed, evaluator: &Evaluator) {
        let random = &mut seed.generator();
        let position = random_position(edition.into(), random);
        let evaluate = |state: &State| judge.score(evaluator, seed, state);
        let game = Plain::<R, _>::new(evaluate, seed);
        let moves = game.moves(position.state()).into_iter();
        let moves = moves.map(|legal| (legal, random.random())).collect();
        let choice = Choice { position, moves, draws: 1 };

        let root = Node::root(position.state());
        let plainly = |depth| {
            let scores = game.children(&root).map(|child| alpha_beta(&game, &child, depth).value);
            chance_of_error(Player::Max, scores.zip(choice.moves.iter().map(|&(_, wrong)| wrong)))
        };
        let errors = errors_by_depth::<R>(evaluate, &choice, &mut Tables::new(1).unwrap(), 5);
        assert_eq!(errors, Vec::from_iter((0..5).map(plainly)), "{position:?}, {judge:?}");
    }

    #[test]
    fn the_fast_search_finds_the_ties_that_the_plain_one_does() {
        let evaluator = Evaluator::new(&Options::default());
        let judges = [Judge::Real, Judge::Blind, Judge::Rounded(25), Judge::Noisy(50)];
        for &edition in Edition::ALL {
            for (seed, judge) in (0..12).zip(judges.into_iter().cycle()) {
                with_edition!(edition, R => compare::<R>(edition, judge, Seed::new(seed), &evaluator));
            }
        }
    }
}
