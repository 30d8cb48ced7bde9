//! Everything that one run of `review` writes.

use std::io;
use std::path::{self, Path};

use anyhow::{Error, Result, bail, ensure};
use outflank_review::{HtmlReport, Players, Review};

use super::arguments::Arguments;
use crate::console;
use crate::convert::omissions::Omissions;
use crate::convert::output::Output;

pub struct Reports<'a> {
    arguments: &'a Arguments,
    main: Output,
    annotated: Option<Omissions>,
    html: Option<(Output, HtmlReport)>,
    practice: Option<Output>,
    players: Players,
    games: usize,
    mistakes: usize,
}

impl<'a> Reports<'a> {
    /// Fails before any search if a file cannot be written, or must not be.
    pub fn new(arguments: &'a Arguments) -> Result<Self> {
        let Arguments { output, html, practice, games, to, .. } = arguments;
        let mut taken = Vec::new();
        for (file, holds_games) in [(output, to.is_some()), (html, false), (practice, false)] {
            let Some(file) = file else { continue };
            let name = file.display();
            ensure!(
                holds_games || !games.include(file),
                "{name}: the report would replace the games"
            );
            let whole = path::absolute(file)?;
            ensure!(!taken.contains(&whole), "{name}: two outputs cannot share a file");
            taken.push(whole);
        }
        let open = |file: &Option<_>| {
            file.as_deref().map(|file: &Path| Output::new(Some(file))).transpose()
        };
        Ok(Self {
            arguments,
            main: Output::new(output.as_deref())?,
            annotated: to.map(Omissions::new),
            html: open(html)?.map(|file| (file, HtmlReport::default())),
            practice: open(practice)?,
            players: Players::default(),
            games: 0,
            mistakes: 0,
        })
    }

    pub const fn is_empty(&self) -> bool {
        self.games == 0
    }

    /// `source` is the input that the game came from.
    pub fn add(&mut self, mut review: Review, source: String) -> Result<()> {
        let Arguments { json, totals, to, .. } = *self.arguments;
        let mut heading = if self.is_empty() { "" } else { "\n" }.to_owned();
        if self.arguments.games.are_several() {
            heading += &format!("{}\n", console::plain(&source));
            // Each file has a first game, and a report needs to tell them apart.
            review.record.number = self.games + 1;
        }
        let review = &review;
        let text = match self.annotated.as_mut().zip(to) {
            Some((omissions, format)) => omissions.write(&review.annotated(format)),
            None if totals => String::new(),
            None if json => {
                let mut object = review.to_json();
                if self.arguments.games.are_several() {
                    object["input"] = source.into();
                }
                format!("{object}\n")
            }
            None => heading + &review.to_text(),
        };
        self.print(&text)?;
        if let Some((_, report)) = &mut self.html {
            report.add(review);
        }
        if let Some(practice) = &mut self.practice {
            for mistake in
                review.mistakes().filter(|one| self.arguments.follows(&review.record, one.side))
            {
                practice.write(&review.practice_position(mistake))?;
                self.mistakes += 1;
            }
        }
        self.players.add(review);
        self.games += 1;
        Ok(())
    }

    /// Whoever closes the pipe wants no more text, but still wants the files.
    fn print(&mut self, text: &str) -> Result<()> {
        let printed = self.main.write(text).and_then(|()| Ok(self.main.flush()?));
        let is_closed = |error: &Error| {
            error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
        };
        if printed.as_ref().is_err_and(is_closed)
            && (self.html.is_some() || self.practice.is_some())
        {
            self.main = Output::nowhere();
            return Ok(());
        }
        printed
    }

    /// Puts the files in place, unless there was no game. `is_partial` says that some were bad.
    pub fn finish(mut self, is_partial: bool) -> Result<()> {
        let Arguments { json, totals, to, output, games, player, .. } = self.arguments;
        if self.is_empty() {
            return Ok(());
        }
        if *totals && *json {
            let players = self.players.ranked().into_iter();
            self.print(&players.map(|one| format!("{}\n", one.to_json())).collect::<String>())?;
        } else if *totals {
            self.print(&self.players.to_text())?;
        } else if self.games > 1 && !json && to.is_none() {
            self.print(&format!("\nAll {} games\n\n{}", self.games, self.players.to_text()))?;
        }
        if let Some((mut file, report)) = self.html {
            file.write(&report.finish())?;
            file.commit()?;
        }
        if let Some(mut file) = self.practice {
            if self.mistakes == 0 {
                file.write("% No mistakes were found.\n")?;
                console::complain("--practice: no mistakes were found");
            }
            file.commit()?;
        }
        let remark = self.annotated.and_then(|omissions| omissions.remark());
        remark.iter().for_each(console::complain);
        if let Some(path) = output.as_ref().filter(|path| remark.is_some() && games.include(path)) {
            bail!(
                "{}: left as it was, since that would be lost: write to another file",
                path.display()
            );
        }
        if let Some(path) =
            output.as_ref().filter(|path| (is_partial || player.is_some()) && games.include(path))
        {
            bail!(
                "{}: left as it was, since the games that were not reviewed would be lost",
                path.display()
            );
        }
        self.main.commit()
    }
}
