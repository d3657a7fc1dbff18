// Keeps a file open until its standard input ends: `editor FILE SHARE_MODE`, or `editor FILE lock`.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

int main(int count, char **words) {
    if (count != 3) return 2;
    BOOL locks = strcmp(words[2], "lock") == 0;
    DWORD share = locks ? FILE_SHARE_READ | FILE_SHARE_WRITE : (DWORD)atoi(words[2]);
    HANDLE file = CreateFileA(words[1], GENERIC_READ, share, NULL, OPEN_ALWAYS, 0, NULL);
    if (file == INVALID_HANDLE_VALUE || (locks && !LockFile(file, 0, 0, 1, 0))) return 1;
    puts("open");
    fflush(stdout);
    while (getchar() != EOF) {}
    return 0;
}
