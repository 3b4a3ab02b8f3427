//! A count line's `fall`, as the form writes it: `2 flat, 1 notched.round; 0/3 flat`.
//!
//! A comma is "and", a semicolon is "or", and a stroke separates numbers of which any will do.

use toml_edit::{Array, InlineTable, Item, TableLike, Value};

pub fn write(fall: &Item) -> String {
    let pattern = |pattern: &dyn TableLike| {
        let clause = |(side, numbers): (&str, &Item)| {
            let several = numbers.as_array().into_iter().flatten().filter_map(Value::as_integer);
            let numbers: Vec<_> =
                several.chain(numbers.as_integer()).map(|n| n.to_string()).collect();
            format!("{} {side}", numbers.join("/"))
        };
        pattern.iter().map(clause).collect::<Vec<_>>().join(", ")
    };
    let several = (0..).map_while(|number| fall.get(number));
    let patterns = several.chain([fall]).filter_map(Item::as_table_like).map(pattern);
    // What could not be read is kept as it was typed.
    fall.as_str().map_or_else(|| patterns.collect::<Vec<_>>().join("; "), str::to_owned)
}

pub fn read(text: &str) -> Option<Value> {
    let clause = |clause: &str| {
        let (numbers, side) = clause.trim().rsplit_once(' ')?;
        let numbers = numbers.split('/').map(|number| number.trim().parse::<i64>().ok());
        let numbers = numbers.map(|number| number.map(Value::from)).collect::<Option<_>>()?;
        Some((side.to_owned(), one_or_list(numbers)))
    };
    let pattern = |pattern: &str| pattern.split(',').map(clause).collect::<Option<InlineTable>>();
    let patterns = text.split(';').map(|text| pattern(text).map(Value::from));
    Some(one_or_list(patterns.collect::<Option<_>>()?))
}

fn one_or_list(mut values: Vec<Value>) -> Value {
    if values.len() == 1 { values.remove(0) } else { Array::from_iter(values).into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fall_is_read_as_it_is_written() {
        let typed = "2 flat, 1 notched.round; 0/3 flat";
        let fall = read(typed).unwrap();
        assert_eq!(fall.to_string(), r#"[{ flat = 2, "notched.round" = 1 }, { flat = [0, 3] }]"#);
        assert_eq!(write(&fall.into()), typed);
        assert!(read("two flat").is_none());
    }
}
