//! Drawing allocates nothing once its buffers have grown.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    sync::atomic::{AtomicUsize, Ordering},
};

use mechanik::{Frame, LoadOptions, Position, Route, Size, View};

thread_local! {
    /// Other tests run beside this one, so only its own threads count.
    static IS_COUNTED: Cell<bool> = const { Cell::new(false) };
}
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(IS_COUNTED.get().into(), Ordering::Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn drawing_a_frame_allocates_nothing_in_the_steady_state() {
    let route = Route::load("testdata/demo", &LoadOptions::default()).unwrap();
    let (mut renderer, mut frame, mut view) = (route.renderer(), Frame::default(), View::default());
    view.size = Size::new(320, 200).unwrap();
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(1).start_handler(|_| IS_COUNTED.set(true));
    let [first, second] = pool.build().unwrap().install(|| {
        [(); 2].map(|()| {
            let before = ALLOCATIONS.load(Ordering::Relaxed);
            for at in (0..20).map(|step| Position::from_metres(f64::from(step) * 270.0)) {
                renderer.render_into(at, &view, &mut frame).unwrap();
            }
            ALLOCATIONS.load(Ordering::Relaxed) - before
        })
    });
    assert!(first > 0 && second == 0, "{first} and then {second} allocations");
}
