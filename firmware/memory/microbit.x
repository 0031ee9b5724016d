/* nRF51822-QFAA. Of its 256K of flash, the code has a budget of 96K, and the store has
 * room for two programs of 32K. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 96K
  STORE : ORIGIN = 0x00030000, LENGTH = 64K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}

_store_start = ORIGIN(STORE);
_store_end = ORIGIN(STORE) + LENGTH(STORE);
