/// A name that is not one of the valid ones.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} {name:?}; {}", choices(.valid))]
pub struct UnknownName {
    pub kind: &'static str,
    pub name: String,
    pub valid: Vec<&'static str>,
}

fn choices(valid: &[&str]) -> String {
    match valid {
        [] => "there are none".to_owned(),
        _ => format!("choose from {}", valid.join(", ")),
    }
}

/// Finds the item called `name`, in any letter case.
///
/// # Errors
/// If there is none. The error lists the names that there are.
pub fn find_named<'a, T>(
    kind: &'static str,
    name: &str,
    items: &'a [T],
    name_of: impl Fn(&T) -> &'static str,
) -> Result<&'a T, UnknownName> {
    items.iter().find(|item| name_of(item).eq_ignore_ascii_case(name.trim())).ok_or_else(|| UnknownName {
        kind,
        name: name.to_owned(),
        valid: items.iter().map(&name_of).collect(),
    })
}
