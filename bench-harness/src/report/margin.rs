//! Whether a change is too small to matter. Failing to detect one never shows that.

use std::fmt;

use crate::stats::Estimate;

/// A change of time within this share, either way, counts as none.
const MARGIN: f64 = 0.03;

pub(super) const TITLE: &str = "The ±3% margin";

/// Where an interval lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Margin {
    Inside,
    Beyond,
    Straddled,
}

impl Margin {
    /// Of the logarithm of a ratio. One observation has no interval.
    pub(super) fn of(change: Estimate) -> Option<Self> {
        let (low, high) = change.ratio_interval()?;
        let (least, most) = (1.0 - MARGIN, 1.0 + MARGIN);
        Some(if high < least || low > most {
            Self::Beyond
        } else if least <= low && high <= most {
            Self::Inside
        } else {
            Self::Straddled
        })
    }
}

impl fmt::Display for Margin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Inside => "inside",
            Self::Beyond => "beyond",
            Self::Straddled => "straddled",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_interval_decides() {
        // A hundred values this far either side give an interval of a fifth of that.
        let margin = |ratio: f64, spread: f64| {
            let values = [ratio.ln() - spread, ratio.ln() + spread].repeat(50);
            Margin::of(Estimate::of(&values).unwrap()).unwrap()
        };
        assert_eq!([0.985, 1.0, 1.015].map(|it| margin(it, 0.05)), [Margin::Inside; 3]);
        assert_eq!([0.955, 1.045].map(|it| margin(it, 0.05)), [Margin::Beyond; 2]);
        let near_a_line = [0.965, 0.975, 1.025, 1.035];
        assert_eq!(near_a_line.map(|it| margin(it, 0.05)), [Margin::Straddled; 4]);
        assert_eq!(margin(1.0, 0.5), Margin::Straddled);
        assert_eq!(Margin::of(Estimate::of(&[0.0]).unwrap()), None);
    }
}
