//! The edges of a page, and of a pool's life.

use hiptrix_exec::{Page, Pool};

fn borrow(pool: &Pool, count: usize) -> Vec<Page> {
    let mut pages = Vec::new();
    pool.lend(count, &mut pages);
    pages
}

#[test]
fn appending_stops_short_of_the_next_page_at_any_width() {
    let pool = Pool::new(3).unwrap();
    for width in 1..=8 {
        let mut pages = borrow(&pool, 3);
        pages.iter_mut().for_each(|page| page.bytes_mut().fill(0));
        let appended = (0..).take_while(|_| pages[1].append([7; 8], width)).count();
        assert_eq!(appended, (Page::SIZE - 9) / width + 1);
        assert_eq!(pages[1].used(), appended * width);
        assert!(pages[1].bytes()[..appended * width].iter().all(|&byte| byte == 7));
        assert!([0, 2].iter().all(|&other| *pages[other].bytes() == [0; Page::SIZE]));
        pool.take_back(pages);
    }
}

#[test]
fn no_page_takes_no_byte() {
    let mut none = Page::none();
    assert!(none.is_none() && !none.append([1], 1));
}

#[test]
fn a_page_outlives_its_pool() {
    let mut pages = borrow(&Pool::new(1).unwrap(), 1);
    assert!(pages[0].append([1, 2], 2));
    assert_eq!(pages[0].bytes()[..2], [1, 2]);
}

#[test]
#[should_panic = "not this pool's"]
fn a_pool_refuses_the_page_of_another() {
    let [ours, theirs] = [(); 2].map(|()| Pool::new(1).unwrap());
    ours.take_back(borrow(&theirs, 1));
}

#[test]
#[should_panic = "run dry"]
fn a_pool_lends_no_more_than_it_has() {
    borrow(&Pool::new(2).unwrap(), 3);
}
