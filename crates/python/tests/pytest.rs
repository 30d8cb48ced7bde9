//! Runs the Python tests beside this file, on the module that cargo has just built.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

fn succeeds(command: &mut Command) {
    let run = command.output().unwrap();
    let [out, err] = [&run.stdout, &run.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(run.status.success(), "{command:?}\n{out}{err}");
}

#[test]
fn the_package_passes_pytest_and_its_stubs_fit_it() {
    let probe = "import ensurepip, sys; assert sys.version_info >= (3, 11)";
    if !Command::new("python3").args(["-c", probe]).output().is_ok_and(|run| run.status.success()) {
        assert!(env::var_os("CI").is_none(), "Python 3.11 with venv is not installed");
        // Written past the test harness, which would hide it.
        let _ =
            writeln!(std::io::stderr(), "skipped a test: Python 3.11 with venv is not installed");
        return;
    }
    let (own, venv) = (
        Path::new(env!("CARGO_MANIFEST_DIR")),
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("python"),
    );
    if !venv.join("bin/pip").exists() {
        succeeds(Command::new("python3").args(["-m", "venv"]).arg(&venv));
    }
    let folder = tempfile::tempdir().unwrap();
    let python = || {
        let mut command = Command::new(venv.join("bin/python"));
        command
            .current_dir(&folder)
            .env("PYTHONPATH", folder.path())
            .env("PYTHONDONTWRITEBYTECODE", "1");
        command
    };
    succeeds(
        python()
            .args(["-m", "pip", "install", "--quiet", "--requirement"])
            .arg(own.join("tests/requirements.txt")),
    );

    let package = folder.path().join("outflank");
    fs::create_dir(&package).unwrap();
    for file in fs::read_dir(own.join("python/outflank"))
        .unwrap()
        .flatten()
        .filter(|it| it.path().is_file())
    {
        fs::copy(file.path(), package.join(file.file_name())).unwrap();
    }
    let module = env::current_exe()
        .unwrap()
        .with_file_name(format!("{DLL_PREFIX}outflank_python{DLL_SUFFIX}"));
    fs::copy(module, package.join("_native.abi3.so")).unwrap();
    succeeds(
        python().args(["-m", "pytest", "--quiet", "-p", "no:cacheprovider"]).arg(own.join("tests")),
    );
    let config = own.join("../../pyproject.toml");
    succeeds(
        python()
            .args(["-m", "mypy.stubtest", "outflank._native", "--mypy-config-file"])
            .arg(config),
    );
}
