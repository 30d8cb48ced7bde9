//! `outflank diagram`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use outflank_board::Game;
use outflank_review::Diagram;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use crate::Status;
use crate::convert::games::whole_games;
use crate::convert::output::Output;
use crate::input::Input;
use crate::options::{SizeOption, one_to};

const EXAMPLES: &str = "\
Examples:
  outflank diagram f5d6c3 -o tiger.png                   The position after three moves
  outflank diagram game.pgn --numbers -o game.svg        A tournament transcript
  outflank diagram club.pgn --game 3 --moves 40 -o a.png";

/// Pixels for each unit of the SVG, which makes a square 80 pixels wide.
const PNG_SCALE: u32 = 2;

/// Draw a position, or a game with numbered moves, as SVG or PNG
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file in any format; - for standard input; or a position or a game typed out
    #[arg(allow_hyphen_values = true, value_parser = Input::parser())]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    input: Input,
    /// The picture to write, ending in .svg or .png [default: SVG on standard output]
    #[arg(long, short, visible_alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
    /// Show each move as a numbered disc, as in a tournament transcript
    #[arg(long)]
    numbers: bool,
    /// Which game to draw, if the input has several
    #[arg(long, value_name = "N", value_parser = one_to(u32::MAX as usize))]
    game: Option<usize>,
    /// Stop after this many moves [default: all]
    #[arg(long, value_name = "N")]
    moves: Option<usize>,
    #[command(flatten)]
    size: SizeOption,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        let ends_in = |path: &Path, ending| {
            path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
        };
        if let Some(path) = path.filter(|path| !ends_in(path, "svg") && !ends_in(path, "png")) {
            bail!("{}: a diagram's name must end in .svg or .png", path.display());
        }
        let game = self.chosen_game()?;
        let svg = match self.numbers {
            true => Diagram::numbered(&game).to_svg("A game of Othello, with numbered moves"),
            false => Diagram::of(game.position()).to_svg("A position of Othello"),
        };
        let mut output = Output::new(path)?;
        output.write(&if path.is_some_and(|path| ends_in(path, "png")) {
            png(&svg)?
        } else {
            svg.into()
        })?;
        output.commit()?;
        Ok(Status::Done)
    }

    fn chosen_game(&self) -> Result<Game> {
        let (input, number) = (&self.input, self.game.unwrap_or(1));
        let mut records = whole_games(input, self.size.or_standard()?, &drop)?;
        let record = records
            .nth(number - 1)
            .with_context(|| format!("{input}: there is no game {number}"))?;
        let mut game = record.with_context(|| input.to_string())?.game;
        ensure!(
            self.game.is_some() || records.next().is_none(),
            "{input}: there are several games: choose one with --game"
        );
        let count = |game: &Game| game.moves().iter().filter_map(|played| played.square()).count();
        let (all, wanted) = (count(&game), self.moves.unwrap_or(count(&game)));
        ensure!(wanted <= all, "--moves: the game has only {all}");
        while count(&game) > wanted {
            game.undo();
        }
        Ok(game)
    }
}

fn png(svg: &str) -> Result<Vec<u8>> {
    // The font comes with the program, so that the picture is the same on every machine.
    let font = usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_data(notosans::BOLD_TTF.to_vec());
        fonts
    });
    let resolvers = usvg::Resolvers { font: &font, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)?;
    let side = PNG_SCALE * tree.size().width() as u32;
    let mut pixels = Pixmap::new(side, side).context("the picture has no size")?;
    resvg::render(
        &tree,
        Transform::from_scale(PNG_SCALE as f32, PNG_SCALE as f32),
        &mut pixels.as_mut(),
    );
    Ok(pixels.encode_png()?)
}
