//! The library as a WebAssembly module, for same_bytes.test.js. It is a package of its own because exporting a
//! function counts as unsafe code, which Undercroft forbids.

use std::{cell::RefCell, collections::BTreeMap, panic};

use undercroft::{Diagnostic, Pack};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Hands the host some bytes under a name: a file's path, `diagnostic` or `panic`.
    fn receive(name: *const u8, name_length: usize, bytes: *const u8, length: usize);
}

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static FILES: RefCell<BTreeMap<String, Vec<u8>>> = RefCell::default();
}

fn send(name: &str, bytes: &[u8]) {
    // SAFETY: the host only copies the two slices, before it returns.
    unsafe { receive(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len()) }
}

/// Where the host is to write `length` bytes for the next call.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(|inbox| inbox.as_mut_ptr())
}

/// The inbox holds a path, and then the bytes of that file.
#[unsafe(no_mangle)]
extern "C" fn add_file(path_length: usize) {
    let mut path = INBOX.take();
    let bytes = path.split_off(path_length);
    FILES.with_borrow_mut(|files| files.insert(String::from_utf8(path).unwrap(), bytes));
}

/// The inbox holds the path of a spec. Sends the files of all its levels, its warnings, and its error.
#[unsafe(no_mangle)]
extern "C" fn build() {
    panic::set_hook(Box::new(|panic| send("panic", panic.to_string().as_bytes())));
    if let Err(error) = send_levels(&String::from_utf8(INBOX.take()).unwrap()) {
        send_diagnostic(&error);
    }
}

fn send_levels(path: &str) -> Result<(), Diagnostic> {
    let pack = Pack::load_from(path, |path| FILES.with_borrow(|files| files.get(path).cloned()))?;
    pack.warnings().iter().for_each(send_diagnostic);
    for index in 0..pack.level_count() {
        let level = pack.generate(index)?;
        level.export()?.iter().for_each(|file| send(&file.path, &file.bytes));
        level.warnings().iter().for_each(send_diagnostic);
    }
    Ok(())
}

fn send_diagnostic(diagnostic: &Diagnostic) {
    send("diagnostic", diagnostic.to_string().as_bytes());
}
