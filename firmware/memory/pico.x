/* RP2040. The two 4K banks above RAM are left to the boot ROM, so that it spares a crash note. */
MEMORY
{
  BOOT2 : ORIGIN = 0x10000000, LENGTH = 0x100
  FLASH : ORIGIN = 0x10000100, LENGTH = 128K - 0x100
  RAM : ORIGIN = 0x20000000, LENGTH = 256K
}

EXTERN(BOOT2)

SECTIONS
{
  .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)); } > BOOT2
} INSERT BEFORE .text;
