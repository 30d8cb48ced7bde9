//! `outflank diagram`.

use resvg::tiny_skia::Pixmap;

use crate::output;
use crate::scratch::Scratch;

#[test]
fn moves_are_numbered_without_passes_in_the_colour_that_made_them() {
    let svg = output(&["diagram", "d3c3b3b2f5a3a1c1e3", "--numbers"], "");
    assert_eq!(svg.matches("<circle").count(), 4 + 9);
    // Black passed, so White made the ninth move, on e3.
    let last = r##"<circle cx="180" cy="100" r="17" fill="#fff"/><text x="180" y="106" font-size="18" fill="#111">9</text>"##;
    assert!(svg.contains(last), "{svg}");
    assert_eq!(
        output(&["diagram", "f5d6c3", "--moves", "2"], ""),
        output(&["diagram", "-"], "f5\nd6")
    );
}

#[test]
fn a_png_has_the_discs_and_their_numbers() {
    let scratch = Scratch::new();
    let brightness = |options: &str, [column, row]: [u32; 2]| {
        scratch.output(&format!("diagram l11 --size 20 -o a.PNG{options}"));
        let picture = Pixmap::load_png(scratch.0.path().join("a.PNG")).unwrap();
        assert_eq!((picture.width(), picture.height()), (1696, 1696));
        let middle = (30..50).map(|x| picture.pixel(48 + 80 * column + x, 88 + 80 * row).unwrap());
        middle.map(|pixel| pixel.red()).max().unwrap()
    };
    // The move flips k11, which a transcript leaves white. Its own disc there has a white number.
    assert_eq!([brightness("", [10, 10]), brightness(" --numbers", [11, 10])], [0x11, 0xff]);
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let scratch = Scratch::new();
    scratch.write("two", "f5d6\nf5f6\n");
    scratch.assert_refused("diagram f5 -o a.jpg", "must end in .svg or .png");
    scratch.assert_refused("diagram two", "choose one with --game");
    scratch.assert_refused("diagram two --game 3", "there is no game 3");
    scratch.assert_refused("diagram f5 --moves 2", "the game has only 1");
    scratch.assert_refused("diagram f5f5 -o a.svg", "f5 is already taken");
    assert_eq!(scratch.output("diagram two --game 2"), scratch.output("diagram f5f6"));
}
