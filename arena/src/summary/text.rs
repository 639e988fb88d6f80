//! The summary for people.

use std::fmt::{self, Formatter};

use super::totals::Summary;
use crate::game::Termination;
use crate::stats::{Elo, Sprt, Tally, Verdict};

/// The most forfeits and duplicates that are named one by one.
const MAX_LISTED: usize = 5;

impl Summary {
    /// The first engine's score so far, against all its opponents, in one line.
    pub fn score_line(&self) -> String {
        let score = self.overall(0);
        let mut line = format!("{}: {}", self.plan.engines[0].name, results(&score));
        line.extend(score.pairs.elo().map(|elo| format!(", Elo {}", with_interval(&elo))));
        line.extend(self.plan.sprt.map(|test| format!(", {}", self.ratio(test))));
        line
    }

    fn ratio(&self, test: Sprt) -> String {
        let (llr, (lower, upper)) = (test.llr(&self.scores[0].pairs), test.bounds());
        format!("LLR {llr:.2} ({lower:.2}, {upper:.2})")
    }

    fn write_test(&self, f: &mut Formatter, test: Sprt) -> fmt::Result {
        let Sprt { model, elo0, elo1, alpha, beta } = test;
        writeln!(f, "  SPRT   {elo0} against {elo1} in {model} Elo, alpha {alpha}, beta {beta}")?;
        let verdict = match self.verdict() {
            Some(Verdict::H0) => format!("H0 is accepted: the lead is {elo0} rather than {elo1}"),
            Some(Verdict::H1) => format!("H1 is accepted: the lead is {elo1} rather than {elo0}"),
            None => "undecided".to_owned(),
        };
        writeln!(f, "         {}, {verdict}", self.ratio(test))
    }

    /// The table of engines, best first. With two engines it has no Elo, which would repeat the
    /// pairing's.
    fn write_standings(&self, f: &mut Formatter) -> fmt::Result {
        let engines = &self.plan.engines;
        let mut rows: Vec<_> =
            (0..engines.len()).map(|engine| (engine, self.overall(engine))).collect();
        let share = |score: &Tally| score.share().unwrap_or_default();
        rows.sort_by(|(_, a), (_, b)| share(b).total_cmp(&share(a)));
        let width = engines.iter().map(|engine| engine.name.chars().count()).fold(6, usize::max);
        let has_field = engines.len() > 2;
        let last = if has_field { "  Elo against its opponents" } else { "" };
        writeln!(f, "\n{:width$}   Points   Games  Forfeits  ms a move  Depth{last}", "Engine")?;
        for (engine, score) in rows {
            let (name, stats) = (&engines[engine].name, &self.search_stats[engine]);
            let (points, games) = (score.points(), score.count());
            let time = stats.seconds_per_move().map_or("-".into(), |s| format!("{:.1}", s * 1e3));
            let depth = stats.median_depth().map_or("-".into(), |depth| depth.to_string());
            let elo = score.pairs.elo().filter(|_| has_field);
            let elo = elo.map(|elo| format!("  {}", with_interval(&elo))).unwrap_or_default();
            let forfeits = self.forfeits_of(name);
            writeln!(
                f,
                "{name:width$} {points:8.1} {games:7} {forfeits:9} {time:>10} {depth:>6}{elo}"
            )?;
        }
        Ok(())
    }

    fn write_simulations(&self, f: &mut Formatter) -> fmt::Result {
        for engine in &self.plan.engines {
            if let Some(cores) = engine.simulated_cores() {
                let clock =
                    if engine.limits.clock.is_some() { ", and its times are virtual" } else { "" };
                let plural = if cores == 1 { "" } else { "s" };
                writeln!(f, "{} played on {cores} simulated core{plural}{clock}.", engine.name)?;
            }
        }
        Ok(())
    }

    fn write_endings(&self, f: &mut Formatter) -> fmt::Result {
        let [black, drawn, white] = self.by_colour.games;
        let plies = self.plies as f64 / self.games() as f64;
        writeln!(
            f,
            "\nWhite won {white}, Black won {black}, drawn {drawn}; {plies:.0} plies a game"
        )?;
        let kinds = Termination::ALL.iter().zip(self.terminations).filter(|&(_, count)| count > 0);
        let kinds: Vec<_> = kinds.map(|(kind, count)| format!("{} {count}", kind.name())).collect();
        write!(f, "Endings: {}", kinds.join(", "))?;
        for forfeit in self.forfeits.iter().take(MAX_LISTED) {
            write!(f, "\n  {forfeit}")?;
        }
        if self.forfeits.len() > MAX_LISTED {
            write!(f, "\n  and {} more", self.forfeits.len() - MAX_LISTED)?;
        }
        if 2 * self.forfeits.len() as u64 > self.games() {
            f.write_str("\n  Most games were forfeited, so the Elo says little about strength.")?;
        }
        Ok(())
    }

    fn write_duplicates(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "\nDuplicate games: {}", self.duplicates.len())?;
        if self.duplicates.is_empty() {
            return Ok(());
        }
        let listed = self.duplicates.iter().take(MAX_LISTED);
        let mut listed: Vec<_> = listed.map(|(game, first)| format!("{game} = {first}")).collect();
        listed.extend((self.duplicates.len() > MAX_LISTED).then(|| "…".to_owned()));
        write!(f, " ({})", listed.join(", "))?;
        // Only duplicates across rounds bias the statistics. Within a pair they are a true result.
        if self.duplicates.iter().any(|(game, first)| game.round != first.round) {
            f.write_str(
                "\n  Rounds that repeat are counted again, which overstates the evidence.",
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.games() == 0 {
            return f.write_str("No game has ended.");
        }
        for (number, ([first, second], score)) in self.pairings().enumerate() {
            let gap = if number > 0 { "\n" } else { "" };
            writeln!(f, "{gap}{first} against {second}\n  Games  {}", results(score))?;
            write_elo(f, score)?;
        }
        self.plan.sprt.map_or(Ok(()), |test| self.write_test(f, test))?;
        self.write_standings(f)?;
        self.write_simulations(f)?;
        self.write_endings(f)?;
        self.write_duplicates(f)
    }
}

fn write_elo(f: &mut Formatter, score: &Tally) -> fmt::Result {
    let Some(elo) = score.pairs.elo() else { return Ok(()) };
    writeln!(f, "  Pairs  {:?} with 0, ½, 1, 1½ and 2 points", score.pairs.0)?;
    write!(f, "  Elo    {}, LOS {:.1}%", with_interval(&elo), 100.0 * elo.superiority)?;
    elo.normalized.map_or(Ok(()), |normalized| write!(f, ", normalized {normalized:+.1}"))?;
    if elo.clean_sweep {
        f.write_str("\n         One side won every game, so its lead may be far greater.")?;
    }
    writeln!(f)
}

fn results(score: &Tally) -> String {
    let [losses, draws, wins] = score.games;
    let share = score.share().map(|share| format!(" ({:.1}%)", 100.0 * share));
    format!("+{wins} -{losses} ={draws}{}", share.unwrap_or_default())
}

fn with_interval(Elo { estimate, low, high, .. }: &Elo) -> String {
    format!("{estimate:+.1} (95%: {low:+.1} to {high:+.1})")
}
