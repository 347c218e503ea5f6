//! Generates the page's view of the API's types and parts, and fails when a committed file has drifted.
//! `UPDATE_TYPES=1 cargo test --lib typescript` rewrites them.

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;

use ts_rs::{Config, TS, TypeVisitor};

use super::parts::PARTS;
use super::{ApiError, Effort, operations};

const HEADER: &str =
    "// Generated from src/api by `UPDATE_TYPES=1 cargo test --lib typescript`.\n\n";

pub(super) struct Declarations {
    config: Config,
    seen: HashSet<TypeId>,
    by_name: BTreeMap<String, String>,
}

impl Declarations {
    /// Declares an operation's types, and returns the fields that name them.
    pub(super) fn signature<A: TS + 'static, R: TS + 'static>(&mut self) -> String {
        self.visit::<A>();
        self.visit::<R>();
        format!(
            "args: {}, reply: {}",
            A::name(&self.config),
            R::name(&self.config)
        )
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        if T::output_path().is_some() {
            let name = T::ident(&self.config);
            let text = format!(
                "{}export {}",
                T::docs().unwrap_or_default(),
                T::decl(&self.config)
            );
            let other = self.by_name.insert(name.clone(), text.clone());
            assert!(
                other.is_none_or(|other| other == text),
                "two types of the API are named {name}"
            );
        }
        T::visit_generics(self);
        T::visit_dependencies(self);
    }
}

fn types() -> String {
    let config = Config::new().with_large_int("number");
    let mut types = Declarations {
        config,
        seen: HashSet::new(),
        by_name: BTreeMap::new(),
    };
    types.visit::<ApiError>();
    let mut text = String::from(HEADER);
    text.push_str("export type Operations = {\n");
    for operation in operations() {
        let signature = (operation.declare)(&mut types);
        let searches = operation.effort == Effort::Search;
        writeln!(
            text,
            "  \"{}\": {{ {signature}, searches: {searches} }},",
            operation.name
        )
        .unwrap();
    }
    text.push_str("};\n");
    for declaration in types.by_name.values() {
        write!(text, "\n{declaration}\n").unwrap();
    }
    text.lines()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect()
}

fn parts() -> String {
    let mut text = format!("{HEADER}export const OPERATIONS_BY_PART = {{\n");
    for (name, part) in PARTS {
        let names: Vec<_> = part.0().iter().map(|it| it.name).collect();
        writeln!(text, "  {name}: {names:?},").unwrap();
    }
    text + "};\n"
}

#[test]
fn the_page_has_the_current_types_and_parts() {
    for (name, text) in [("api.d.ts", types()), ("shell/parts.js", parts())] {
        let path = format!("{}/web/js/{name}", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("UPDATE_TYPES").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        let committed = std::fs::read_to_string(path).unwrap();
        assert!(
            committed.replace("\r\n", "\n") == text,
            "run `UPDATE_TYPES=1 cargo test --lib typescript`"
        );
    }
}
