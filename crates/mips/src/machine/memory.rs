//! The data segment and the stack, little-endian as in spim and MARS on a PC.

use super::fault::Exception;
use crate::program::{DATA_BASE, DATA_BYTES};

const STACK_BYTES: usize = 1 << 20;
const STACK_BASE: u32 = 0x8000_0000 - STACK_BYTES as u32;
/// Where MARS starts its heap, unless static data reaches further.
const HEAP_OFFSET: usize = 0x4_0000;

pub struct Memory {
    data: Vec<u8>,
    stack: Vec<u8>,
    /// The offset in `data` at which the heap ends.
    heap_end: usize,
}

impl Memory {
    pub fn new(image: &[u8]) -> Self {
        let mut data = vec![0; DATA_BYTES];
        data[..image.len()].copy_from_slice(image);
        Self {
            data,
            stack: vec![0; STACK_BYTES],
            heap_end: image.len().next_multiple_of(4).max(HEAP_OFFSET),
        }
    }

    #[inline]
    pub fn bytes(
        &mut self,
        address: u32,
        length: usize,
        store: bool,
    ) -> Result<&mut [u8], Exception> {
        let (segment, base) = if address >= STACK_BASE {
            (&mut self.stack, STACK_BASE)
        } else {
            (&mut self.data, DATA_BASE)
        };
        let start = address.wrapping_sub(base) as usize;
        segment.get_mut(start..start.saturating_add(length)).ok_or_else(|| {
            match STACK_BASE.wrapping_sub(address) {
                1..0x1_0000 => Exception::StackOverflow,
                _ => Exception::BadAddress { address, store },
            }
        })
    }

    #[inline]
    pub fn load_unaligned<const N: usize>(&mut self, address: u32) -> Result<[u8; N], Exception> {
        let mut value = [0; N];
        value.copy_from_slice(self.bytes(address, N, false)?);
        Ok(value)
    }

    #[inline]
    pub fn store_unaligned(&mut self, address: u32, value: &[u8]) -> Result<(), Exception> {
        self.bytes(address, value.len(), true)?.copy_from_slice(value);
        Ok(())
    }

    #[inline]
    pub fn load<const N: usize>(&mut self, address: u32) -> Result<[u8; N], Exception> {
        if !address.is_multiple_of(N as u32) {
            return Err(Exception::Unaligned { address, bytes: N, store: false });
        }
        self.load_unaligned(address)
    }

    #[inline]
    pub fn store<const N: usize>(&mut self, address: u32, value: [u8; N]) -> Result<(), Exception> {
        if !address.is_multiple_of(N as u32) {
            return Err(Exception::Unaligned { address, bytes: N, store: true });
        }
        self.store_unaligned(address, &value)
    }

    #[inline]
    pub fn word(&mut self, address: u32) -> Result<u32, Exception> {
        self.load(address).map(u32::from_le_bytes)
    }

    /// The bytes before the next zero.
    pub fn string(&mut self, address: u32) -> Result<&[u8], Exception> {
        let mut length = 0;
        while self.load::<1>(address.wrapping_add(length))? != [0] {
            length += 1;
        }
        Ok(self.bytes(address, length as usize, false)?)
    }

    /// `sbrk`.
    pub fn allocate(&mut self, bytes: u32) -> Result<u32, Exception> {
        let start = self.heap_end;
        let end = start.checked_add(bytes as usize).filter(|&end| end <= DATA_BYTES);
        self.heap_end = end.ok_or(Exception::HeapExhausted)?.next_multiple_of(4);
        Ok(DATA_BASE + start as u32)
    }
}
