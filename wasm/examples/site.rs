//! `cargo site` builds the static site into `site/`: the page of `web/`, with the engine as
//! WebAssembly. It is an example rather than a binary so that `cargo install --git` finds only one
//! program in the repository.

use std::collections::BTreeMap;
use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// By path within the site.
type Files = BTreeMap<String, Vec<u8>>;

const TARGET: &str = "wasm32-unknown-unknown";
/// The engine's parts, which are this package's features.
const PARTS: [&str; 5] = ["tokens", "puzzles", "logic", "exercises", "solving"];

/// A web space sends no policy for us, so the page carries its own.
const STATIC_HEAD: &str = r#"<meta name="engine" content="worker">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'">"#;

fn main() -> ExitCode {
    match build(&Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn build(root: &Path) -> Result<()> {
    let mut files = page(&root.join("web"))?;
    for part in PARTS {
        files.insert(format!("engine/{part}.wasm"), engine(root, part)?);
    }
    let index = take_with(
        &mut files,
        "index.html",
        r#"<meta name="engine" content="server">"#,
        STATIC_HEAD,
    )?;
    files.insert("index.html".into(), index);
    add_service_worker(&mut files)?;

    let site = root.join("site");
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    for (name, content) in &files {
        let path = site.join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, content)?;
    }
    println!(
        "The site is in {}: copy that folder to any web space.",
        site.display()
    );
    Ok(())
}

fn page(web: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in walkdir::WalkDir::new(web) {
        let path = entry?.into_path();
        if path
            .extension()
            .is_some_and(|end| ["html", "css", "js", "svg"].iter().any(|kind| end == *kind))
        {
            let name = path.strip_prefix(web)?.to_string_lossy().replace('\\', "/");
            files.insert(name, fs::read(&path)?);
        }
    }
    Ok(files)
}

fn engine(root: &Path, part: &str) -> Result<Vec<u8>> {
    let output = root.join("target").join("wasm");
    let status = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .current_dir(root)
        .args([
            "rustc",
            "--locked",
            "--package",
            "tokensat-wasm",
            "--profile",
            "site",
            "--target",
            TARGET,
            "--features",
            part,
        ])
        .arg("--target-dir")
        .arg(&output)
        // The linker otherwise pads each address and index to five bytes.
        .args(["--", "-C", "link-arg=--compress-relocations"])
        .status()?;
    if !status.success() {
        return Err(format!(
            "the engine did not build; if its target is missing, run `rustup target add {TARGET}`"
        )
        .into());
    }
    Ok(fs::read(
        output.join(TARGET).join("site").join("tokensat_wasm.wasm"),
    )?)
}

/// A service worker controls only what lies at or below its own folder, so it moves to the root.
fn add_service_worker(files: &mut Files) -> Result<()> {
    const TEMPLATE: &str = "workers/service-worker.js";
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    let kept = files.keys().filter(|name| *name != TEMPLATE);
    let urls: Vec<&str> = kept
        .map(|name| if name == "index.html" { "./" } else { name })
        .collect();
    let release = format!(
        r#"{{ version: "{:016x}", files: {urls:?} }}"#,
        hasher.finish()
    );
    let worker = take_with(files, TEMPLATE, r#"{ version: "", files: [] }"#, &release)?;
    files.insert("service-worker.js".into(), worker);
    Ok(())
}

/// Takes a file out, with one piece of its text replaced.
fn take_with(files: &mut Files, name: &str, old: &str, new: &str) -> Result<Vec<u8>> {
    let text = String::from_utf8(files.remove(name).unwrap_or_default())?;
    if !text.contains(old) {
        return Err(format!("expected `{old}` in web/{name}").into());
    }
    Ok(text.replacen(old, new, 1).into_bytes())
}
