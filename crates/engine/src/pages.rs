//! Memory for large tables that are read at random. It starts zeroed, at the start of a cache line.

pub use self::system::{Pages, pages};

#[cfg(not(target_family = "wasm"))]
mod system {
    pub use memmap2::MmapMut as Pages;

    /// The system supplies each page when it is first touched.
    pub fn pages(bytes: usize) -> std::io::Result<Pages> {
        let pages = Pages::map_anon(bytes)?;
        // Huge pages spare each probe a walk of the page tables. Without them it is only slower.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(pages)
    }
}

/// WebAssembly has only the heap.
#[cfg(target_family = "wasm")]
mod system {
    use std::io;
    use std::ops::{Deref, DerefMut};

    use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

    #[derive(Debug, FromBytes, IntoBytes, Immutable)]
    #[repr(C, align(64))]
    struct CacheLine([u8; 64]);

    /// The bytes of a table.
    #[derive(Debug)]
    pub struct Pages(Vec<CacheLine>);

    /// At least so many `bytes`.
    pub fn pages(bytes: usize) -> io::Result<Pages> {
        let lines = CacheLine::new_vec_zeroed(bytes.div_ceil(size_of::<CacheLine>()));
        lines.map(Pages).map_err(|_| io::ErrorKind::OutOfMemory.into())
    }

    impl Deref for Pages {
        type Target = [u8];

        fn deref(&self) -> &[u8] {
            self.0.as_bytes()
        }
    }

    impl DerefMut for Pages {
        fn deref_mut(&mut self) -> &mut [u8] {
            self.0.as_mut_bytes()
        }
    }
}
