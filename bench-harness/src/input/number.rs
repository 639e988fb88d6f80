//! Numbers and switches, in the spellings of spreadsheets around the world.

/// Above this, a float no longer holds every whole number.
const MAX_EXACT: f64 = (1u64 << 53) as f64;

/// A real number whose decimal mark is the last point or comma in it.
pub(crate) fn decimal(text: &str) -> Option<f64> {
    let number = text.parse().ok().or_else(|| {
        let (whole, fraction) = text.rsplit_once([',', '.'])?;
        let whole = ungrouped(whole).unwrap_or_else(|| whole.to_owned());
        format!("{whole}.{fraction}").parse().ok()
    });
    number.filter(|number: &f64| number.is_finite())
}

/// A whole number that is usually in the thousands or more, so `12.000` is twelve thousand.
pub(crate) fn large(text: &str) -> Option<u64> {
    text.parse().ok().or_else(|| ungrouped(text)?.parse().ok()).or_else(|| whole(text))
}

/// A whole number that is usually below a thousand, so `12.000` is twelve.
pub(crate) fn small(text: &str) -> Option<u32> {
    whole(text).or_else(|| large(text))?.try_into().ok()
}

pub(crate) fn switch(text: &str) -> Option<bool> {
    leiserchess_support::switch::parse(text)
        .or_else(|| small(text).filter(|&n| n <= 1).map(|n| n == 1))
}

fn whole(text: &str) -> Option<u64> {
    let number = decimal(text)?;
    (number.fract() == 0.0 && (0.0..=MAX_EXACT).contains(&number)).then_some(number as u64)
}

/// The digits of a number written in groups of three.
fn ungrouped(text: &str) -> Option<String> {
    let mark = text.chars().find(|c| !c.is_ascii_digit())?;
    let groups: Vec<&str> = text.split(mark).collect();
    let grouped = ",.'’ \u{a0}\u{202f}".contains(mark)
        && (1..=3).contains(&groups[0].len())
        && !text.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    grouped.then(|| groups.concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_take_either_mark() {
        for text in ["1234.5", "1234,5", "1,234.5", "1.234,5", "1 234,5", "1,2345E+03"] {
            assert_eq!(decimal(text), Some(1234.5), "{text}");
        }
        for text in ["", "NaN", "inf", "1.2.3", "fast"] {
            assert_eq!(decimal(text), None, "{text}");
        }
    }

    #[test]
    fn whole_numbers_take_groups_and_exponents() {
        for text in ["1230000", "1,230,000", "1.230.000", "1'230'000", "1.23E+06", "1230000.00"] {
            assert_eq!(large(text), Some(1_230_000), "{text}");
        }
        assert_eq!((large("12.000"), small("12.000")), (Some(12_000), Some(12)));
        assert_eq!(small("1,024"), Some(1024));
        for text in ["-1", "1.5", "0.125", "1,23,4", "1e30"] {
            assert_eq!(large(text), None, "{text}");
        }
    }
}
