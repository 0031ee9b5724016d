/* STM32F405RG. Its 64K of core-coupled RAM are left out, as QEMU 7 does not have them. */
MEMORY
{
  FLASH : ORIGIN = 0x08000000, LENGTH = 128K
  RAM : ORIGIN = 0x20000000, LENGTH = 128K
}
