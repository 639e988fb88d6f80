//! Plots, read back from their SVG.
#![cfg(feature = "plot")]

use leiserchess_support::plot::{
    Chart, Forest, ForestGroup, ForestRow, HeatMap, Point, Ratio, Series, SeriesStyle, Size, Tile,
    XAxis,
};

const SIZES: [Size; 2] = [Size::Page, Size::Column];
const LONG: &str =
    "<b>&Zoë's 引擎, built from a branch with a name that goes on and on and on, version 2.0.1";
const SUBTITLE: &str = "Depth 10, steal, unpinned, 12 simulated cores";

/// What follows `<name ` in each element of that name.
fn elements<'a>(svg: &'a str, name: &str) -> Vec<&'a str> {
    let start = format!("{name} ");
    svg.split('<').filter_map(|element| element.strip_prefix(&start)).collect()
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    element.split_once(&format!("{name}=\"")).unwrap().1.split('"').next().unwrap()
}

fn number(element: &str, name: &str) -> f64 {
    attribute(element, name).parse().unwrap()
}

fn content(element: &str) -> &str {
    element.split_once('>').unwrap().1.trim()
}

/// The column and the fill of each point of a forest's first panel.
fn points(svg: &str) -> Vec<(f64, bool)> {
    let discs = elements(svg, "circle").into_iter().filter(|it| attribute(it, "fill") != "none");
    let all =
        Vec::from_iter(discs.map(|it| (number(it, "cx"), attribute(it, "fill") != "#FFFFFF")));
    let in_key = 2;
    all[..all.len() - in_key].to_vec()
}

/// Checks that no level text leaves the picture or overlaps another, at half an em a letter.
fn assert_legible(svg: &str) {
    let view = Vec::from_iter(attribute(svg, "viewBox").split(' ').map(|n| n.parse().unwrap()));
    let mut boxes: Vec<[f64; 4]> = Vec::new();
    for text in elements(svg, "text").into_iter().filter(|text| !text.contains("rotate(")) {
        let letters = content(text).chars().count() - 3 * content(text).matches(';').count();
        let em = number(text, "font-size");
        let width = letters as f64 * em / 2.0;
        let anchor = ["start", "middle", "end"].map(|it| it == attribute(text, "text-anchor"));
        let left =
            number(text, "x") - anchor.iter().position(|&is| is).unwrap() as f64 * width / 2.0;
        let above = match attribute(text, "dy") {
            "0.76em" => 0.0,
            "0.5ex" => 0.5,
            _ => 1.0,
        };
        let top = number(text, "y") - above * em;
        let [right, bottom] = [left + width, top + em];
        assert!(left >= 0.0 && top >= 0.0 && right <= view[2] && bottom <= view[3], "{text}");
        let overlaps = |b: &[f64; 4]| left < b[2] && b[0] < right && top < b[3] && b[1] < bottom;
        assert!(!boxes.iter().any(overlaps), "{text}");
        boxes.push([left, top, right, bottom]);
    }
    assert!(!svg.contains("NaN") && !svg.contains("inf") && !svg.contains("<b>"), "{svg}");
}

fn row(label: &str, mean: f64, low: f64, high: f64) -> ForestRow {
    let ratios = vec![Some(Ratio { mean, interval: Some((low, high)) }); 3];
    ForestRow { label: label.into(), ratios, is_detected: low > 1.0 || high < 1.0 }
}

fn forest(rows: Vec<ForestRow>) -> Forest {
    Forest {
        title: "Effects".into(),
        subtitle: SUBTITLE.into(),
        panels: ["Time", "Nodes", "Node rate"].map(String::from).into(),
        groups: vec![ForestGroup { title: String::new(), rows }],
    }
}

fn chart(name: &str, count: usize, y: f64) -> Chart {
    let series = (0..count).map(|index| Series {
        name: format!("{name}{index}"),
        style: SeriesStyle::new(index / 8, index),
        points: Vec::from([1, 12].map(|x| Point { x, y, interval: Some((-y, y)) })),
    });
    Chart {
        title: "Effects".into(),
        subtitle: SUBTITLE.into(),
        y_label: "Speed-up".into(),
        x_axis: XAxis::Workers((1..=24).collect(), None),
        joined: true,
        series: series.collect(),
    }
}

fn heat_map(label: &str, log: f64) -> HeatMap {
    let tile = |i: usize| Tile { place: [i / 3, i % 3], log, text: "10.52 [10.12, 10.93]".into() };
    HeatMap {
        title: "Effects".into(),
        subtitle: SUBTITLE.into(),
        labels: [vec![label.into(); 3], vec![label.into(); 3]],
        tiles: (0..9).map(tile).collect(),
    }
}

#[test]
fn points_lie_on_a_logarithmic_scale_under_their_ticks() {
    let rows = [0.1, 1.0, 10.0].map(|mean| row("a", mean, mean / 1.1, mean * 1.1));
    for size in SIZES {
        let svg = forest(rows.to_vec()).to_svg_at(size).unwrap();
        let [(low, true), (middle, false), (high, true)] = points(&svg)[..] else {
            panic!("{svg}")
        };
        assert!(middle - low > 25.0 && (2.0 * middle - low - high).abs() <= 1.0);
        let texts = elements(&svg, "text");
        let ticks = texts.iter().filter(|text| content(text).starts_with('×'));
        let tick = ticks.into_iter().find(|it| attribute(it, "text-anchor") == "middle").unwrap();
        let factor: f64 = content(tick).trim_start_matches('×').parse().unwrap();
        assert!((middle + (high - middle) * factor.log10() - number(tick, "x")).abs() <= 1.5);
    }
}

#[test]
fn changes_of_any_size_fill_the_panel_and_have_labelled_ticks() {
    for (size, percent) in SIZES.into_iter().flat_map(|size| (1..45).map(move |n| (size, n))) {
        let means = [-1.0, 1.0].map(|sign| 1.0 + sign * f64::from(percent) / 100.0);
        let rows = means.map(|mean| row("WK against GK, 12 workers", mean, mean, mean));
        let svg = forest(rows.to_vec()).to_svg_at(size).unwrap();
        assert!(points(&svg)[1].0 - points(&svg)[0].0 >= 40.0, "{percent}% at {size:?}");
        assert!(!svg.contains("Ticks:"), "{percent}% at {size:?}");
        assert_legible(&svg);
    }
}

#[test]
fn a_very_wide_interval_is_clipped_and_moves_no_other_point() {
    let draw = |low, high| {
        let rows = vec![row("a", 0.9, 0.88, 0.92), row("b", 1.0, low, high)];
        forest(rows).to_svg_at(Size::Column).unwrap()
    };
    let narrow = draw(0.99, 1.0);
    assert!(elements(&narrow, "polygon").is_empty() && !narrow.contains("Arrows"));
    for (low, high, arrows) in [(0.001, 1000.0, 2), (0.0, f64::INFINITY, 2), (0.99, 50.0, 1)] {
        let wide = draw(low, high);
        assert_eq!(points(&wide), points(&narrow));
        assert_eq!(elements(&wide, "polygon").len(), 3 * arrows);
        assert!(wide.contains("Arrows: off the scale"));
    }
}

#[test]
fn only_a_page_has_the_figure_as_text_and_both_say_what_was_not_compared() {
    let mut row = row("a", 0.958, 0.94, 0.977);
    row.ratios[1] = None;
    let [page, column] = SIZES.map(|size| forest(vec![row.clone()]).to_svg_at(size).unwrap());
    assert!(page.contains("−4.2%") && page.contains("[−6.0, −2.3]") && !column.contains("−4.2%"));
    assert_eq!([&page, &column].map(|svg| svg.matches("not compared").count()), [1, 1]);
}

#[test]
fn a_column_is_85_mm_wide_with_small_text_and_no_title() {
    let size = Size::Column;
    let forest = forest(vec![row("a", 0.9, 0.8, 1.1)]).to_svg_at(size);
    for svg in [forest, chart("a", 9, 2.0).to_svg_at(size), heat_map("WK", 0.0).to_svg_at(size)] {
        let svg = svg.unwrap();
        assert_eq!(attribute(&svg, "width"), "85mm");
        let view: Vec<f64> =
            attribute(&svg, "viewBox").split(' ').map(|n| n.parse().unwrap()).collect();
        assert_eq!(attribute(&svg, "height"), format!("{:.2}mm", 85.0 * view[3] / view[2]));
        for text in elements(&svg, "text") {
            let points = number(text, "font-size") / view[2] * 85.0 / 25.4 * 72.0;
            assert!((7.0..=8.0).contains(&points), "{text}");
        }
        assert!(svg.contains(SUBTITLE) && !svg.contains("Effects"));
    }
}

#[test]
fn long_text_is_escaped_and_shortened_and_stays_apart() {
    let (title, subtitle) = (LONG.repeat(3), LONG.repeat(9) + SUBTITLE);
    let mut forest = forest(vec![row(LONG, 0.9, 0.8, 1.1); 60]);
    forest.groups[0].title = title.clone();
    forest.panels[1] = title.clone();
    let forest = Forest { title: title.clone(), subtitle: subtitle.clone(), ..forest };
    let x_axis = XAxis::steps("Engine", [LONG; 13]);
    let chart = Chart { title, subtitle: subtitle.clone(), x_axis, ..chart(LONG, 64, 2.0) };
    let map = HeatMap { subtitle, ..heat_map(LONG, 0.0) };
    for size in SIZES {
        for svg in [forest.to_svg_at(size), chart.to_svg_at(size), map.to_svg_at(size)] {
            let svg = svg.unwrap();
            assert_legible(&svg);
            assert!(svg.contains("&lt;b&gt;&amp;Zoë") && svg.contains('…'));
            assert!(svg.contains("simulated cores"));
        }
    }
}

#[test]
fn a_legend_names_every_series_in_full() {
    for (size, count) in SIZES.into_iter().flat_map(|size| [1, 9, 26, 27, 64].map(|n| (size, n))) {
        let svg = chart("WK/GB, split_depth=", count, 2.0).to_svg_at(size).unwrap();
        assert_legible(&svg);
        assert!((0..count).all(|index| svg.contains(&format!("\nWK/GB, split_depth={index}\n"))));
    }
}

#[test]
fn empty_equal_and_non_finite_data_are_drawn() {
    let values = [1.0, 0.0, -1.0, 5e-324, f64::MAX, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
    for size in SIZES {
        let bare = Forest { panels: Vec::new(), ..forest(vec![row("a", 1.0, 1.0, 1.0)]) };
        for forest in [bare, forest(Vec::new())] {
            assert_legible(&forest.to_svg_at(size).unwrap());
        }
        assert_legible(&chart("a", 0, 1.0).to_svg_at(size).unwrap());
        for value in values {
            assert_legible(&chart("a", 2, value).to_svg_at(size).unwrap());
            assert_legible(&heat_map("a", value).to_svg_at(size).unwrap());
            for (low, high) in values.into_iter().flat_map(|low| values.map(|high| (low, high))) {
                assert_legible(&forest(vec![row("a", value, low, high)]).to_svg_at(size).unwrap());
            }
        }
    }
}

#[test]
fn the_axis_reaches_the_end_of_every_interval() {
    let mut chart = chart("WK/GB", 1, 2.0);
    chart.series[0].points[0].interval = Some((0.5, 40.0));
    let svg = chart.to_svg_at(Size::Page).unwrap();
    let ticks = elements(&svg, "text").into_iter().filter_map(|text| content(text).parse().ok());
    assert!(ticks.fold(0.0, f64::max) >= 40.0, "{svg}");
}
