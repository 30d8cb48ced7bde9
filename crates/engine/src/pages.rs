//! Memory for large tables that are read at random.

use std::io;

use memmap2::MmapMut;

/// Memory that the system supplies zeroed, when it is first touched.
pub fn pages(bytes: usize) -> io::Result<MmapMut> {
    let pages = MmapMut::map_anon(bytes)?;
    // Huge pages spare each probe a walk of the page tables. Without them it is only slower.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}
