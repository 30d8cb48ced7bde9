//! Following a review and stopping it, as a board does.

use outflank_board::Size;
use outflank_engine::Monitor;
use outflank_records::Record;
use outflank_review::{Options, Reviewer};

#[test]
fn a_stopped_review_gives_nothing_and_the_next_one_is_whole() {
    let mut options = Options::default();
    (options.exact, options.threads) = (Some(60), 2);
    let mut reviewer = Reviewer::new(options).unwrap();
    let small = Record::parse("a2a1c4d2d1d4d3a3b1c1b4a4", Size::MIN).unwrap();
    let endless = Record::parse("f5d6", Size::STANDARD).unwrap();

    let (monitor, mut handed_over) = (Monitor::new(), Vec::new());
    let stop = |review| {
        monitor.stop();
        handed_over.push(review);
        Ok::<_, ()>(())
    };
    reviewer.review_all([small.clone(), endless], &monitor, |_| {}, stop).unwrap();
    assert_eq!(reviewer.review(&small, &monitor, |_, _| {}), None);

    let mut steps = Vec::new();
    let again = reviewer.review(&small, &Monitor::new(), |done, all| steps.push((done, all)));
    assert_eq!(handed_over, [again.unwrap()]);
    assert!(steps.is_sorted() && steps.ends_with(&[(12, 12)]), "{steps:?}");
}
