//! A dossier as one page to print, which needs nothing else.

use html_escape::encode_text;
use outflank_board::{Game, Position};
use outflank_review::Diagram;

use super::text::Item;
use super::{Dossier, WeakLine};

const STYLE: &str = "\
body { max-width: 52rem; margin: auto; padding: 1rem; font: 15px/1.4 system-ui, sans-serif; overflow-wrap: anywhere; }
h2 { margin-bottom: 0; break-after: avoid; }
h2 + p { margin-top: 0.2rem; color: #555; break-after: avoid; }
ul { padding: 0; list-style: none; }
li { break-inside: avoid; margin: 0.2rem 0; }
li:has(svg) { display: flex; gap: 1rem; align-items: center; margin: 0.7rem 0; }
li:has(svg) b { display: block; }
svg { flex: none; width: 11rem; height: auto; }
footer { color: #555; font-size: 0.875rem; }";

impl Dossier {
    pub fn to_html(&self) -> String {
        let title = encode_text(&self.title()).into_owned();
        let mut html = format!(
            "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n\
             <meta name=viewport content='width=device-width, initial-scale=1'>\n\
             <meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n{STYLE}\n</style>\n<main>\n<h1>{title}</h1>\n<p>{}</p>\n",
            self.summary()
        );
        // The lines to prepare are the first items of all.
        let mut diagrams = self.weak_lines.iter().map(|one| self.diagram(one));
        for section in self.sections() {
            html += &format!("<h2>{}</h2>\n<p>{}</p>\n<ul>\n", section.heading, section.note);
            for Item { indent, label, text, .. } in section.items {
                let diagram = diagrams.next().unwrap_or_default();
                html += &format!(
                    "<li style='margin-left: {indent}em'>{diagram}<div><b>{label}</b> {text}</div>\n"
                );
            }
            html += "</ul>\n";
        }
        html + "</main>\n<footer>By Outflank. A diagram shows the position after the habitual move, \
                and its ring marks the answer.</footer>\n</html>\n"
    }

    fn diagram(&self, weak: &WeakLine) -> String {
        let mut game = Game::new(Position::start(self.board()));
        for &square in weak.line.before.iter().chain([&weak.line.square]) {
            game.place(square).expect("the line was played");
        }
        let answer = weak.reply.first().and_then(|first| first.square());
        let diagram = answer.into_iter().fold(Diagram::of(game.position()), Diagram::ring);
        diagram.to_svg(&format!("The position after {}", game.transcript()))
    }
}
