//! One sort for all the lists whose speed does not matter. The standard library's is compiled
//! again for each place that calls it, which was a twentieth of this crate's code.

use std::cmp::Ordering;

/// Stable sorts.
pub trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Each item's key is worked out once.
    fn arrange_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
        swap_each(self, &swaps);
    }

    fn arrange_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<_> = self.iter().map(key).collect();
        swap_each(self, &swaps(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
    }
}

fn swap_each<T>(items: &mut [T], swaps: &[usize]) {
    for (place, other) in swaps.iter().enumerate() {
        items.swap(place, *other);
    }
}

/// For each place in turn, the place with which to swap it.
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<_> = (0..length).collect();
    order.sort_by(|a, b| compare(*a, *b));
    for place in 0..length {
        // An item that stood at an earlier place has since been swapped away from it.
        while order[place] < place {
            order[place] = order[order[place]];
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn it_agrees_with_the_standard_stable_sort(items: Vec<(u8, u16)>) {
            let [mut standard, mut by, mut by_key] = [(); 3].map(|()| items.clone());
            standard.sort_by_key(|item| item.0 % 7);
            by.arrange_by(|a, b| (a.0 % 7).cmp(&(b.0 % 7)));
            by_key.arrange_by_key(|item| item.0 % 7);
            assert_eq!([&by, &by_key], [&standard; 2]);
        }
    }
}
