// A Windows dispatcher: it holds the third semaphore at red until the train stands before it, and
// then clears it. docs/link.md has the protocol.
//
//     x86_64-w64-mingw32-gcc dispatcher.c -o dispatcher.exe
//     start dispatcher.exe
//     mechanik replay testdata\demo --link copydata --pace 20

#include <stdio.h>
#include <string.h>
#include <windows.h>

#define SIGNATURE 0x37305545  // "EU07"

enum { EVENT = 2, ASK_VEHICLE = 6, VEHICLE = 7 };
enum { SPEED = 5 };  // Its place among the numbers of a VEHICLE frame.

typedef struct {
    int signature, code;
    union {
        float numbers[62];
        char text[248];
    };
} Frame;

static void send_name(HWND window, int code, const char *name) {
    Frame frame = {.signature = SIGNATURE, .code = code};
    frame.text[0] = (char)strlen(name);
    strcpy(frame.text + 1, name);
    COPYDATASTRUCT data = {SIGNATURE, sizeof frame, &frame};
    SendMessageA(FindWindowA("EU07", NULL), WM_COPYDATA, (WPARAM)window, (LPARAM)&data);
}

static void handle(HWND window, const Frame *frame) {
    static enum { NO_TRAIN, HOLDING, CLEARED } state;
    if (state == NO_TRAIN) {
        state = HOLDING;
        send_name(window, EVENT, "sem3_stop");
    }
    if (frame->code == EVENT) {
        const char *name = frame->text + 1;
        puts(name);
        if (strcmp(name, "sem2_passed") == 0) SetTimer(window, 1, 100, NULL);
        if (strcmp(name, "run_ended") == 0) PostQuitMessage(0);
    } else if (frame->code == VEHICLE && frame->numbers[SPEED] == 0 && state == HOLDING) {
        state = CLEARED;
        KillTimer(window, 1);
        send_name(window, EVENT, "sem3_clear");
    }
}

static LRESULT CALLBACK procedure(HWND window, UINT message, WPARAM w, LPARAM l) {
    const COPYDATASTRUCT *data = (const COPYDATASTRUCT *)l;
    if (message == WM_COPYDATA && data->dwData == SIGNATURE) {
        // The last byte stays zero, so that a name always ends.
        Frame frame = {0};
        memcpy(&frame, data->lpData, min(data->cbData, sizeof frame - 1));
        if (frame.signature == SIGNATURE) handle(window, &frame);
        return TRUE;
    }
    if (message == WM_TIMER) send_name(window, ASK_VEHICLE, "player");
    return DefWindowProcA(window, message, w, l);
}

int main(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
    RegisterClassA(&(WNDCLASSA){.lpfnWndProc = procedure, .lpszClassName = "TEU07SRK"});
    if (!CreateWindowA("TEU07SRK", "Signal box", 0, 0, 0, 0, 0, NULL, NULL, NULL, NULL)) return 1;
    puts("waiting for a train");
    for (MSG message; GetMessageA(&message, NULL, 0, 0) > 0;) DispatchMessageA(&message);
    return 0;
}
