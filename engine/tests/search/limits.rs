//! Ending a search. Times are checked in virtual time, which no load on the machine can disturb.

use std::time::Duration;

use leiserchess_engine::{Clock, Control, Error, Limits};

use crate::{SCHEDULERS, assert_lines_are_legal, engine, essence, game, start};

fn virtual_time(limits: &Limits) -> Duration {
    Duration::from_nanos(
        engine("simulate=2 threads=2").search(&start(), limits).unwrap().ticks.unwrap(),
    )
}

#[test]
fn a_node_limit_is_met_closely_and_repeatably() {
    let search = || essence(engine("").search(&start(), &Limits::nodes(70_000)).unwrap());
    assert!((70_000..70_200).contains(&search().nodes), "{}", search().nodes);
    assert_eq!(search(), search());
}

#[test]
fn the_tightest_limits_still_give_a_move_on_every_scheduler() {
    let flagged = Limits::clock(Clock::new(Duration::ZERO, Duration::ZERO));
    for settings in SCHEDULERS.map(|scheduler| format!("{scheduler} threads=3")) {
        for limits in
            [Limits::nodes(0), Limits::time(Duration::ZERO), flagged, Limits::nodes(200_000)]
        {
            let report = engine(&settings).search(&start(), &limits).unwrap();
            assert_lines_are_legal(&start(), &report);
            assert!(report.depth >= 1 && report.nodes < 300_000, "{settings}: {report:?}");
        }
    }
}

#[test]
fn a_limit_holds_even_where_depth_1_is_huge() {
    let melee = game("ee2SE4/SE1swNE1nw2/8/8/2ne1SE3/NW7/1se1nw4/3NE2swWW W", "");
    let report = engine("").search(&melee, &Limits::nodes(1)).unwrap();
    assert_lines_are_legal(&melee, &report);
    assert_eq!(report.depth, 0);
    assert!(report.nodes < 51_000);
}

#[test]
fn a_move_time_is_used_in_full_and_a_clock_in_part() {
    let millis = Duration::from_millis;
    assert!((millis(20)..millis(21)).contains(&virtual_time(&Limits::time(millis(20)))));
    let spent = virtual_time(&Limits::clock(Clock::new(millis(610), millis(0))));
    assert!((millis(10)..millis(41)).contains(&spent), "{spent:?}");
}

#[test]
fn stop_ends_an_endless_search_on_every_scheduler() {
    for settings in SCHEDULERS.map(|scheduler| format!("{scheduler} threads=3")) {
        let control = Control::default();
        let stop_at_5 = |iteration: &leiserchess_engine::Iteration| {
            if iteration.depth >= 5 {
                control.stop();
            }
        };
        let report = engine(&settings)
            .search_with(&start(), &Limits::default(), &control, stop_at_5)
            .unwrap();
        assert!(report.depth >= 5);
        assert_lines_are_legal(&start(), &report);
    }
}

#[test]
fn pondering_ignores_limits_until_the_hit() {
    let control = Control::pondering();
    let report = engine("")
        .search_with(&start(), &Limits::nodes(1), &control, |iteration| {
            if iteration.depth == 5 {
                control.ponder_hit();
            }
        })
        .unwrap();
    assert!(report.depth >= 5);
}

#[test]
fn a_panic_in_the_callback_does_not_wait_for_an_endless_search() {
    let search = || {
        engine("threads=2").search_with(&start(), &Limits::default(), &Control::default(), |_| {
            panic!("in the callback")
        })
    };
    assert!(std::panic::catch_unwind(search).is_err());
}

#[test]
fn depths_out_of_range_are_refused() {
    for depth in [0, 101, u32::MAX] {
        let refusal = engine("").search(&start(), &Limits::depth(depth)).unwrap_err();
        assert!(matches!(refusal, Error::Depth(_)) && refusal.is_bad_input());
    }
}
