// A dispatcher's window that a test works through standard input: `probe CLASS TITLE`.
//
// It prints each WM_COPYDATA as "SENDER'S_CLASS SIGNATURE BYTES", and answers the first with a
// pause. It sends each line "SIGNATURE BYTES" to the simulator, all in hexadecimal. The line "hang"
// stops it handling messages. It exits at the end of its input.

#include <stdio.h>
#include <string.h>
#include <windows.h>

#define SIGNATURE 0x37305545
#define HANG WM_APP

static HWND window;

static void send_data(ULONG_PTR signature, void *bytes, DWORD length) {
    COPYDATASTRUCT data = {signature, length, length ? bytes : NULL};
    SendMessageA(FindWindowA("EU07", NULL), WM_COPYDATA, (WPARAM)window, (LPARAM)&data);
}

static LRESULT CALLBACK procedure(HWND self, UINT message, WPARAM w, LPARAM l) {
    static BOOL has_paused;
    if (message == HANG) {
        puts("hung");
        Sleep(INFINITE);
    }
    if (message != WM_COPYDATA) return DefWindowProcA(self, message, w, l);
    const COPYDATASTRUCT *data = (const COPYDATASTRUCT *)l;
    char sender[64] = "?";
    GetClassNameA((HWND)w, sender, sizeof sender);
    printf("%s %x ", sender, (unsigned)data->dwData);
    for (DWORD at = 0; at < data->cbData; at++) printf("%02x", ((BYTE *)data->lpData)[at]);
    puts("");
    if (!has_paused) {
        has_paused = TRUE;
        int pause[] = {SIGNATURE, 5, 2, 0, 1};
        send_data(SIGNATURE, pause, sizeof pause);
    }
    return TRUE;
}

static DWORD WINAPI obey(void *unused) {
    static char line[8192];
    static BYTE bytes[4096];
    while (fgets(line, sizeof line, stdin)) {
        unsigned signature, byte;
        int start;
        if (strncmp(line, "hang", 4) == 0) {
            PostMessageA(window, HANG, 0, 0);
        } else if (sscanf(line, "%x %n", &signature, &start) == 1) {
            DWORD length = 0;
            while (sscanf(line + start + 2 * length, "%2x", &byte) == 1) bytes[length++] = (BYTE)byte;
            send_data(signature, bytes, length);
        }
    }
    ExitProcess(0);
}

int main(int count, char **words) {
    if (count != 3) return 2;
    setvbuf(stdout, NULL, _IONBF, 0);
    RegisterClassA(&(WNDCLASSA){.lpfnWndProc = procedure, .lpszClassName = words[1]});
    window = CreateWindowA(words[1], words[2], 0, 0, 0, 0, 0, NULL, NULL, NULL, NULL);
    if (!window) return 1;
    puts("open");
    CreateThread(NULL, 0, obey, NULL, 0, NULL);
    for (MSG message; GetMessageA(&message, NULL, 0, 0) > 0;) DispatchMessageA(&message);
    return 0;
}
