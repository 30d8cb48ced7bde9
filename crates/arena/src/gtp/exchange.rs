//! One GTP command and its response.

use crate::supervisor::Child;
use crate::{Forfeit, Offence};

/// Edax now and then prints such a line on stdout, when its time runs out in mid-search.
const EDAX_REMARK: &str = "*** ";

/// The first line of a success, without its `=`, or the whole line of a failure.
pub type Response = Result<String, String>;

pub fn response(child: &mut Child) -> Result<Response, Forfeit> {
    loop {
        let line = child.read_line()?;
        if let Some(text) = line.strip_prefix('=') {
            return Ok(Ok(text.trim_start_matches(|c: char| c.is_ascii_digit()).trim().to_owned()));
        } else if line.starts_with('?') {
            return Ok(Err(line));
        } else if !line.is_empty() && !line.starts_with(EDAX_REMARK) {
            let reason = "a GTP response must start with = or ?; other output belongs on stderr";
            return Err(Forfeit::new(Offence::Illegal, reason).with_reply(line));
        }
    }
}

pub fn ask(child: &mut Child, command: &str) -> Result<Response, Forfeit> {
    child.send(&format!("{command}\n"))?;
    response(child)
}

pub fn knows(child: &mut Child, command: &str) -> Result<bool, Forfeit> {
    Ok(ask(child, &format!("known_command {command}"))?.is_ok_and(|answer| answer == "true"))
}

/// For `map_err`, on a command that a program must obey.
pub fn refusal(command: &str) -> impl FnOnce(String) -> Forfeit {
    move |reply| Forfeit::new(Offence::Illegal, format!("it refused {command:?}")).with_reply(reply)
}
