//! The calls to Windows.

use std::{
    cell::OnceCell,
    io,
    ptr::{null, null_mut},
    slice,
    sync::mpsc::{self, SyncSender},
    thread,
    time::Duration,
};

use windows_sys::Win32::{
    Foundation::{HWND, LPARAM, LRESULT, WPARAM},
    System::{DataExchange::COPYDATASTRUCT, LibraryLoader::GetModuleHandleW},
    UI::WindowsAndMessaging::{
        CreateWindowExW, DefWindowProcW, DispatchMessageW, FindWindowW, GetMessageW, IsWindow, MSG,
        PostMessageW, PostQuitMessage, RegisterClassW, SMTO_ERRORONEXIT, SendMessageTimeoutW,
        WM_CLOSE, WM_COPYDATA, WM_DESTROY, WM_NULL, WNDCLASSW,
    },
};

use crate::{
    base::{ToArg, msg},
    host::link::{
        frames::{LONGEST_FRAME_BYTES, SIGNATURE},
        message::Incoming,
    },
};

/// The message's own signature. The frame inside has a second one.
const MESSAGE_SIGNATURE: usize = u32::from_le_bytes(*SIGNATURE) as usize;

thread_local! {
    /// Where the window of this thread puts what it receives.
    static INBOX: OnceCell<SyncSender<Incoming>> = const { OnceCell::new() };
}

/// A window's handle. Any thread may use one, and Windows refuses one that has become stale.
#[derive(Clone, Copy)]
pub(super) struct Window(usize);

impl Window {
    /// The top-level window of this class or else, as MaSzyna allows, with this title.
    pub fn find(name: &str) -> Option<Self> {
        let name = wide(name);
        [(name.as_ptr(), null()), (null(), name.as_ptr())].into_iter().find_map(|(class, title)| {
            // SAFETY: each pointer is null or to a terminated string.
            Self::of(unsafe { FindWindowW(class, title) })
        })
    }

    fn of(handle: HWND) -> Option<Self> {
        (!handle.is_null()).then_some(Self(handle as usize))
    }

    /// Fails unless the window's program is handling its messages.
    pub fn ping(self, timeout: Duration) -> io::Result<()> {
        // SAFETY: this message has no parameters.
        unsafe { self.send(WM_NULL, 0, 0, timeout) }
    }

    pub fn send_frame(self, from: Self, frame: &[u8], timeout: Duration) -> io::Result<()> {
        let data = COPYDATASTRUCT {
            dwData: MESSAGE_SIGNATURE,
            cbData: frame.len() as u32,
            lpData: frame.as_ptr().cast_mut().cast(),
        };
        // SAFETY: `data` describes `frame`, and the other process gets a copy of both.
        unsafe { self.send(WM_COPYDATA, from.0, &raw const data as LPARAM, timeout) }
    }

    /// The error's kind is `NotFound` if the window is gone.
    ///
    /// # Safety
    ///
    /// The parameters must be what `message` needs.
    unsafe fn send(self, message: u32, w: WPARAM, l: LPARAM, timeout: Duration) -> io::Result<()> {
        let (handle, ms) = (self.0 as HWND, timeout.as_millis() as u32);
        // SAFETY: the result's pointer may be null.
        if unsafe { SendMessageTimeoutW(handle, message, w, l, SMTO_ERRORONEXIT, ms, null_mut()) }
            != 0
        {
            return Ok(());
        }
        let cause = io::Error::last_os_error();
        // SAFETY: any value may be asked about.
        Err(if unsafe { IsWindow(handle) } == 0 { io::ErrorKind::NotFound.into() } else { cause })
    }
}

/// Our window, with a thread that handles its messages. Dropping it closes the window.
pub(super) struct OwnWindow(Window);

impl OwnWindow {
    /// While `inbox` is full, whoever sends us a frame waits.
    pub fn open(class: &'static str, inbox: SyncSender<Incoming>) -> io::Result<Self> {
        let (report, created) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            INBOX.with(|cell| _ = cell.set(inbox));
            let window = create(class);
            let is_open = window.is_ok();
            _ = report.send(window);
            if is_open {
                handle_messages();
                receive(Incoming::Lost(msg!("link-our-window-closed").to_arg()));
            }
        })?;
        created.recv().map_err(io::Error::other)?.map(Self)
    }

    pub fn handle(&self) -> Window {
        self.0
    }
}

impl Drop for OwnWindow {
    fn drop(&mut self) {
        // SAFETY: this message has no parameters.
        unsafe { PostMessageW(self.0.0 as HWND, WM_CLOSE, 0, 0) };
    }
}

/// A top-level window that is never shown. `FindWindow` would not find a message-only one.
fn create(class: &str) -> io::Result<Window> {
    let name = wide(class);
    let name = name.as_ptr();
    // SAFETY: `name` is terminated and is copied by both calls; the other pointers may be null.
    let handle = unsafe {
        let module = GetModuleHandleW(null());
        // If this fails, so does the next call.
        RegisterClassW(&WNDCLASSW {
            lpfnWndProc: Some(procedure),
            hInstance: module,
            lpszClassName: name,
            ..WNDCLASSW::default()
        });
        CreateWindowExW(0, name, name, 0, 0, 0, 0, 0, null_mut(), null_mut(), module, null())
    };
    Window::of(handle).ok_or_else(io::Error::last_os_error)
}

/// Returns when the window is closed.
fn handle_messages() {
    let mut message = MSG::default();
    // SAFETY: `message` is writable, and is passed on as Windows filled it.
    unsafe {
        while GetMessageW(&mut message, null_mut(), 0, 0) > 0 {
            DispatchMessageW(&message);
        }
    }
}

unsafe extern "system" fn procedure(window: HWND, message: u32, w: WPARAM, l: LPARAM) -> LRESULT {
    // SAFETY: Windows passes the parameters that each message is documented to have. Those of
    // WM_COPYDATA are a copy in our own memory, valid until we return.
    unsafe {
        match message {
            WM_COPYDATA => match (l as *const COPYDATASTRUCT).as_ref() {
                // Some programs send this message to every window, so others are no fault.
                Some(data) if data.dwData == MESSAGE_SIGNATURE => {
                    // The protocol lets the length overstate the frame by any amount.
                    let length = LONGEST_FRAME_BYTES.min(data.cbData as usize);
                    let frame = (!data.lpData.is_null())
                        .then(|| slice::from_raw_parts(data.lpData.cast::<u8>(), length));
                    receive(Incoming::Message(vec![frame.unwrap_or_default().into()]));
                    true.into()
                }
                _ => false.into(),
            },
            WM_DESTROY => {
                PostQuitMessage(0);
                0
            }
            _ => DefWindowProcW(window, message, w, l),
        }
    }
}

fn receive(incoming: Incoming) {
    INBOX.with(|inbox| _ = inbox.get().map(|inbox| inbox.send(incoming)));
}

fn wide(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}
