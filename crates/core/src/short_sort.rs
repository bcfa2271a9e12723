//! Sorting a few dozen items. Each use of the standard sort adds about 3 KB to a player's first visit.

/// It is stable, and takes quadratic time.
pub fn sort_short<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for end in 1..items.len() {
        let newcomer = key(&items[end]);
        let place = items[..end].partition_point(|item| key(item) <= newcomer);
        (place..end).rev().for_each(|index| items.swap(index, index + 1));
    }
}

#[test]
fn it_sorts_as_the_standard_stable_sort_does() {
    let dice = &mut crate::Dice::new(1, 0);
    for length in 0..40 {
        let mut items = Vec::from_iter((0..length).map(|place| (dice.below(5), place)));
        let mut expected = items.clone();
        expected.sort_by_key(|&(key, _)| key);
        sort_short(&mut items, |&(key, _)| key);
        assert_eq!(items, expected);
    }
}
