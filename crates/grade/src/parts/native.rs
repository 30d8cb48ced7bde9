//! A program in C, or in any language for which the rubric has commands.

use std::fs;
use std::path::Path;

use outflank_arena::supervisor::{Program, is_executable};
use outflank_mips::Source;

use super::c_source::Code;
use super::files::{extension, file_name, is_makefile, likeliest_first};
use super::task::{Examined, Task, Trouble};
use crate::evidence::{Example, Verdict};
use crate::rubric::{Assignment, Language};

/// The teacher's `check_move` and `flip_pieces`, for a C program that has only the stubs.
const SUPPLIED: [(&str, &str); 2] = [
    ("outflank-supplied/moves.c", include_str!("supplied/moves.c")),
    ("outflank-supplied/moves.h", include_str!("supplied/moves.h")),
];
/// Full marks for comments take one in so many lines.
const LINES_A_COMMENT: usize = 50;

pub fn language_of<'a>(file: &Source, languages: &'a [Language]) -> Option<&'a Language> {
    languages.iter().find(|language| {
        language
            .extensions
            .iter()
            .any(|known| known.trim_start_matches('.').eq_ignore_ascii_case(&extension(file)))
    })
}

fn scan(text: &str, language: &Language) -> Code {
    let is_like_c = language.extensions.iter().any(|extension| {
        ["c", "cpp", "java", "cs", "js", "go", "rs", "kt", "swift"].contains(&extension.as_str())
    });
    Code::scan(text, !is_like_c)
}

fn command(template: &str, files: &[&str]) -> Vec<String> {
    // With ./ in front, a file's name cannot be taken for an option.
    let paths: Vec<String> = files.iter().map(|file| format!("./{file}")).collect();
    let stem = Path::new(files[0]).file_stem().unwrap_or_default().to_string_lossy();
    let expand = |word: String| {
        if word == "{files}" {
            paths.clone()
        } else {
            vec![word.replace("{main}", &paths[0]).replace("{stem}", stem.trim_start_matches('-'))]
        }
    };
    shlex::split(template).unwrap_or_default().into_iter().flat_map(expand).collect()
}

/// None if the submission has no such program.
pub fn examine(task: &Task) -> Option<Examined> {
    let languages = &task.section.languages;
    let mut programs: Vec<&Source> =
        task.files.iter().filter(|file| language_of(file, languages).is_some()).collect();
    let has_main = |file: &&Source| {
        language_of(file, languages).is_some_and(|language| {
            language.build.is_none() || scan(&file.text, language).defines("main")
        })
    };
    let helpers: Vec<&Source> = programs.iter().copied().filter(|file| !has_main(file)).collect();
    if programs.iter().any(has_main) {
        programs.retain(has_main);
    }
    likeliest_first(&mut programs, task.assignment);
    task.best_of(programs.into_iter().filter_map(|main| {
        let language = language_of(main, languages)?;
        let helpers: Vec<&Source> = helpers
            .iter()
            .copied()
            .filter(|file| file.name != main.name && extension(file) == extension(main))
            .collect();
        Some(examine_program(task, language, main, &helpers))
    }))
}

/// Returns the files that it took to build the program.
fn build<'a>(
    task: &Task,
    language: &Language,
    main: &'a Source,
    helpers: &[&'a Source],
    folder: &Path,
) -> Result<Vec<&'a str>, Trouble> {
    let Some(template) = &language.build else { return Ok(vec![&main.name]) };
    let real = helpers.iter().filter(|file| !file_name(file).to_lowercase().contains("stub"));
    let together: Vec<&str> =
        [&main].into_iter().chain(real).map(|file| file.name.as_str()).collect();
    let mut attempts = vec![together.clone(), vec![&main.name]];
    if task.assignment == Assignment::Othello && extension(main) == "c" {
        for (name, text) in SUPPLIED {
            let path = folder.join(name);
            fs::create_dir_all(path.with_file_name(""))
                .and_then(|()| fs::write(path, text))
                .map_err(|error| Trouble::Missing(error.to_string()))?;
        }
        attempts.insert(1, [&together[..], &[SUPPLIED[0].0]].concat());
    }
    let mut first_trouble = None;
    for (_, files) in
        attempts.iter().enumerate().filter(|(index, files)| !attempts[..*index].contains(files))
    {
        match task.run_tool(&command(template, files), folder) {
            Ok(()) => return Ok(files.clone()),
            Err(trouble) => drop(first_trouble.get_or_insert(trouble)),
        }
    }
    Err(first_trouble.unwrap_or(Trouble::Failed(String::new())))
}

#[cfg(unix)]
fn play(
    task: &Task,
    program: Program,
    main: &Source,
    examined: &mut Examined,
) -> Result<(), Trouble> {
    let terminal = crate::play::terminal::Terminal::new(program, task.setup);
    task.play(&terminal, &main.text, false, &mut examined.evidence);
    if terminal.is_out_of_time() {
        examined.evidence = Default::default();
        return Err(Trouble::Missing("its games took more than ten minutes".to_owned()));
    }
    Ok(())
}

#[cfg(not(unix))]
fn play(_: &Task, _: Program, _: &Source, _: &mut Examined) -> Result<(), Trouble> {
    Err(Trouble::needs_unix())
}

fn verdict_on(trouble: Trouble, fault: &str) -> Verdict {
    match trouble {
        Trouble::Missing(cause) => {
            Verdict::doubtful(Example::new(format!("it cannot be built or run here: {cause}")))
        }
        Trouble::Failed(log) => {
            let line = log
                .lines()
                .find(|line| line.contains("error") || line.contains("undefined"))
                .or(log.lines().next())
                .unwrap_or_default();
            // The linker names a temporary file, which differs from run to run.
            let line = line.find("undefined ref").map_or(line, |at| &line[at..]);
            Verdict::faulty(
                0.0,
                fault,
                Example { log: log.clone(), ..Example::new(format!("{fault}: {line}")) },
            )
        }
    }
}

fn examine_program(
    task: &Task,
    language: &Language,
    main: &Source,
    helpers: &[&Source],
) -> Examined {
    let mut examined = Examined { used: vec![main.name.clone()], ..Examined::default() };
    let played =
        task.unpack().map_err(|error| Trouble::Missing(error.to_string())).and_then(|folder| {
            let files = build(task, language, main, helpers, folder.path())?;
            examined.used = files.iter().map(|&name| name.to_owned()).collect();
            let words = command(&language.run, &files).into_iter().map(Into::into).collect();
            let program = Program { words, folder: folder.path().to_owned(), max_processes: 16 }
                .located(folder.path());
            play(task, program.map_err(Trouble::Missing)?, main, &mut examined)
        });
    if let Err(trouble) = played {
        examined.evidence.obstruct(verdict_on(trouble, "does not compile"));
    }

    // Headers, and the modules of a script, are used if they are named.
    let own_text = |used: &[String]| {
        task.files
            .iter()
            .filter(|file| used.contains(&file.name))
            .map(|file| file.text.as_str())
            .collect::<Vec<_>>()
            .join("\n")
    };
    let text = own_text(&examined.used);
    let is_named = |file: &&Source| {
        text.contains(&format!("{}\"", file_name(file)))
            || text.lines().any(|line| {
                line.contains("import")
                    && extension(file) == extension(main)
                    && line
                        .split([' ', ','])
                        .any(|word| Some(word) == file_name(file).split('.').next())
            })
    };
    examined.used.extend(task.files.iter().filter(is_named).map(|file| file.name.clone()));
    examine_source(
        task,
        &scan(&own_text(&examined.used), language),
        own_text(&examined.used).lines().count(),
        &mut examined,
    );
    if task.wants("makefile") {
        let verdict = try_makefile(task, main, &mut examined.used);
        examined.evidence.settle("makefile", verdict);
    }
    examined
}

fn examine_source(task: &Task, code: &Code, lines: usize, examined: &mut Examined) {
    let forbidden: Vec<&str> = code
        .library_calls()
        .into_iter()
        .filter(|name| !task.section.allowed_calls.iter().any(|allowed| allowed == name))
        .collect();
    examined.evidence.settle(
        "library_calls",
        match forbidden.is_empty() {
            true => Verdict::new(1.0, "it calls only the functions that are allowed"),
            false => Verdict::faulty(
                0.0,
                "calls a library function that is not allowed",
                Example::new(format!("it calls {}", forbidden.join(", "))),
            ),
        },
    );
    let (detail, wanted) = (
        format!("{} of its {lines} lines have a comment", code.comments),
        (lines / LINES_A_COMMENT).max(1),
    );
    examined.evidence.settle(
        "comments",
        match code.comments >= wanted {
            true => Verdict::new(1.0, detail),
            false => Verdict::faulty(
                code.comments as f64 / wanted as f64,
                "has too few comments",
                Example::new(detail),
            ),
        },
    );
}

fn has_executable(folder: &Path) -> bool {
    fs::read_dir(folder).into_iter().flatten().flatten().any(|entry| {
        entry.metadata().is_ok_and(|file| {
            if file.is_dir() {
                has_executable(&entry.path())
            } else {
                file.is_file() && is_executable(&entry.path())
            }
        })
    })
}

/// No binary file is ever unpacked, so any executable afterwards is the Makefile's work.
fn try_makefile(task: &Task, main: &Source, used: &mut Vec<String>) -> Verdict {
    let shared_path = |file: &&Source| {
        file.name
            .split('/')
            .zip(main.name.split('/'))
            .take_while(|(one, other)| one == other)
            .count()
    };
    let Some(makefile) = task.files.iter().filter(|file| is_makefile(file)).max_by_key(shared_path)
    else {
        return Verdict::faulty(0.0, "has no Makefile", Example::new("no Makefile was handed in"));
    };
    used.push(makefile.name.clone());
    let made =
        task.unpack().map_err(|error| Trouble::Missing(error.to_string())).and_then(|folder| {
            task.run_tool(
                &["make", "-f", file_name(makefile)].map(String::from),
                &folder.path().join(&makefile.name).with_file_name(""),
            )?;
            if has_executable(folder.path()) {
                Ok(())
            } else {
                Err(Trouble::Failed("make built no program".to_owned()))
            }
        });
    made.map_or_else(
        |trouble| verdict_on(trouble, "has a Makefile that does not work"),
        |()| Verdict::new(1.0, "make builds a program"),
    )
}
