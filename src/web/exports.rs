//! The module's two entry points. They pass only numbers, so no generated glue is needed.

// Only the page's build exports them, but every build checks them.
#![cfg_attr(not(feature = "web"), allow(dead_code))]

use std::cell::RefCell;

use super::Front;

const KEPT_INPUT_BYTES: usize = 4 << 20;

#[derive(Default)]
struct State {
    front: Front,
    input: Vec<u8>,
    json: String,
    /// The address and length of the reply's JSON, then of its bytes.
    reply: [usize; 4],
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

/// Makes room for a request, and gives its address.
#[cfg_attr(feature = "web", unsafe(no_mangle))]
extern "C" fn reserve(length: usize) -> *mut u8 {
    STATE.with_borrow_mut(|state| {
        // A frame's parcel reuses the room, but a large file must not keep it taken.
        state.input.truncate(length);
        state.input.shrink_to(length.max(KEPT_INPUT_BYTES));
        state.input.resize(length, 0);
        state.input.as_mut_ptr()
    })
}

/// Answers the request: JSON of this length, and then its bytes. The reply lasts until the next call.
#[cfg_attr(feature = "web", unsafe(no_mangle))]
extern "C" fn answer(json_length: usize) -> *const usize {
    STATE.with_borrow_mut(|State { front, input, json, reply }| {
        let (request, bytes) = input.split_at(json_length);
        let (value, bytes) = front.answer(request, bytes);
        *json = value.to_string();
        *reply = [json.as_ptr() as usize, json.len(), bytes.as_ptr() as usize, bytes.len()];
        reply.as_ptr()
    })
}
