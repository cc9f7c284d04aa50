// Keeps a file open as an engine or a virus scanner would, until stdin ends.
// Usage: hold FILE SHARING, where SHARING is what others may do meanwhile: 0 nothing, 1 read, 3 read and write.
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

int main(int count, char **arguments) {
  if (count != 3) return 2;
  HANDLE file = CreateFileA(arguments[1], GENERIC_READ, atoi(arguments[2]), NULL, OPEN_EXISTING, 0, NULL);
  if (file == INVALID_HANDLE_VALUE) return 1;
  puts("held");
  fflush(stdout);
  while (getchar() != EOF) continue;
  return 0;
}
