//! A three-way merge of two changes to one value of a record.

use std::collections::BTreeSet;

use serde_json::Value;

/// A value with both changes. Where they clash it has ours, and `clashes` is set.
pub(crate) fn join(base: &Value, ours: &Value, theirs: &Value, clashes: &mut bool) -> Value {
    if ours == base {
        return theirs.clone();
    }
    if theirs == base || theirs == ours {
        return ours.clone();
    }
    let joined = match (base, ours, theirs) {
        (_, Value::Object(own), Value::Object(other)) => {
            let keys: BTreeSet<_> = own.keys().chain(other.keys()).collect();
            let parts = keys
                .into_iter()
                .map(|key| (key.clone(), join(&base[key], &ours[key], &theirs[key], clashes)));
            Some(Value::Object(parts.filter(|(_, part)| !part.is_null()).collect()))
        }
        (Value::Array(base), Value::Array(ours), Value::Array(theirs)) => {
            join_lists(base, ours, theirs, clashes).map(Value::Array)
        }
        _ => None,
    };
    *clashes |= joined.is_none();
    joined.unwrap_or_else(|| ours.clone())
}

fn join_lists(
    base: &[Value],
    ours: &[Value],
    theirs: &[Value],
    clashes: &mut bool,
) -> Option<Vec<Value>> {
    let (mut list, added) = if let Some(added) = theirs.strip_prefix(base) {
        (ours.to_vec(), added.to_vec())
    } else if let Some(added) = ours.strip_prefix(base) {
        (theirs.to_vec(), added.to_vec())
    } else if keeps_rows(base, ours) && keeps_rows(base, theirs) {
        let rows = base.iter().zip(ours).zip(theirs);
        let rows = rows.map(|((base, ours), theirs)| join(base, ours, theirs, clashes));
        (rows.collect(), [&ours[base.len()..], &theirs[base.len()..]].concat())
    } else {
        return None;
    };
    for item in added {
        if !list.contains(&item) {
            list.push(item);
        }
    }
    Some(list)
}

/// Whether each row of a list is still in its place: not moved, removed or wholly replaced.
fn keeps_rows(base: &[Value], changed: &[Value]) -> bool {
    let is_edit = |old: &Value, new: &Value| {
        let mut parts = old.as_object().into_iter().flatten();
        !base.contains(new)
            && !changed.contains(old)
            && parts.any(|(key, part)| part.is_string() && new[key] == *part)
    };
    changed.len() >= base.len()
        && base.iter().zip(changed).all(|(old, new)| old == new || is_edit(old, new))
}
