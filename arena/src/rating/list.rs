//! Fitting a rating to each player, and placing the ratings on a scale.

use leiserchess_support::suggest;
use leiserchess_support::text::excerpt;

use super::fit::{Estimate, Fit};
use super::groups::{self, Group};
use super::results::Results;
use crate::stats::Tally;
use leiserchess_support::error::{Error, Result};

/// The most players that are rated together, as the time grows with the cube of their number.
pub(super) const MAX_PLAYERS: usize = 2000;

/// What the ratings are measured from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scale<'a> {
    /// The player whose rating is fixed. Without one, each group's mean is.
    pub anchor: Option<&'a str>,
    /// That rating.
    pub elo: f64,
}

/// Ratings and cross tables. It is displayed as a report for people.
#[derive(Debug)]
pub struct RatingList<'a> {
    pub(super) results: &'a Results,
    /// The largest first.
    pub(super) groups: Vec<RatedGroup>,
}

/// Players who are linked by games, and so share a scale.
#[derive(Debug)]
pub(super) struct RatedGroup {
    /// The best first.
    pub(super) ratings: Vec<Rating>,
    pub(super) origin: Origin,
    /// The rating of the origin.
    pub(super) elo: f64,
}

/// Whose rating is fixed.
#[derive(Debug, PartialEq)]
pub(super) enum Origin {
    Anchor(usize),
    MeanOfAll,
    /// The mean without the players that only clean sweeps link to the rest. Their uncertainty
    /// would widen every interval.
    MeanOfBounded,
}

#[derive(Debug)]
pub(super) struct Rating {
    /// An index into the names of the results.
    pub(super) player: usize,
    pub(super) elo: Estimate,
    /// The lead over the next in the list.
    pub(super) lead: Option<Estimate>,
    /// Whether only clean sweeps link it to the origin.
    pub(super) clean_sweep: bool,
    pub(super) total: Tally,
}

impl<'a> RatingList<'a> {
    /// Finds the likeliest ratings for `results`.
    pub fn new(results: &'a Results, scale: Scale) -> Result<Self> {
        if results.games() == 0 {
            let unfinished = results.unfinished;
            return Err(Error::input(match unfinished {
                0 => "there is no game to rate".to_owned(),
                _ => format!("there is no finished game to rate, and {unfinished} unfinished"),
            }));
        }
        let anchor = scale.anchor.map(|name| find_player(results, name)).transpose()?;
        let groups = groups::split(results);
        if let Some(size) = groups.iter().map(|it| it.players.len()).find(|&n| n > MAX_PLAYERS) {
            return Err(Error::input(format!(
                "the games link {size} players, and at most {MAX_PLAYERS} are rated together"
            )));
        }
        let groups = groups.iter().map(|group| RatedGroup::new(group, anchor, scale.elo));
        Ok(Self { results, groups: groups.collect() })
    }
}

fn find_player(results: &Results, name: &str) -> Result<usize> {
    results.names.iter().position(|known| known == name.trim()).ok_or_else(|| {
        let names = results.names.iter().map(String::as_str);
        let nearest = suggest::nearest_by(name, names, str::to_lowercase).unwrap_or_default();
        let (name, nearest) = (excerpt(name), excerpt(nearest));
        Error::input(format!("`{name}` has no rated game; the nearest name is `{nearest}`"))
    })
}

impl RatedGroup {
    fn new(group: &Group, anchor: Option<usize>, elo: f64) -> Self {
        let everyone = Vec::from_iter(0..group.players.len());
        let components = group.components();
        let component_of = |player: usize| {
            Vec::from_iter((0..components.len()).filter(|&i| components[i] == components[player]))
        };
        let (origin, bounded, fixed) = match group.players.iter().position(|&p| Some(p) == anchor) {
            Some(own) => (Origin::Anchor(group.players[own]), component_of(own), vec![own]),
            None => match everyone.iter().rev().map(|&i| component_of(i)).max_by_key(Vec::len) {
                Some(all) if all == everyone => (Origin::MeanOfAll, all.clone(), all),
                Some(most) if most.len() > 1 => (Origin::MeanOfBounded, most.clone(), most),
                _ => (Origin::MeanOfAll, Vec::new(), everyone.clone()),
            },
        };
        let fit = Fit::new(group, &components);
        let (order, totals) = (fit.ranking(), group.totals());
        let from_origin = fit.leads_over(&fixed);
        let rating = |(rank, &own): (usize, &usize)| Rating {
            player: group.players[own],
            elo: from_origin[own].shifted(elo),
            lead: order.get(rank + 1).map(|&next| fit.lead(own, next)),
            clean_sweep: !bounded.contains(&own),
            total: totals[own],
        };
        Self { ratings: order.iter().enumerate().map(rating).collect(), origin, elo }
    }
}
