// A lock-step driver at full power. Its lines end in CR LF, as a Windows program's do.
// With `stay` it starts a child, and neither exits. With `crash` it exits at the first tick.

#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

int main(int count, char **words) {
    const char *habit = count > 1 ? words[1] : "";
    setvbuf(stdout, NULL, _IONBF, 0);
    if (strcmp(habit, "child") == 0) {
        Sleep(60000);
        return 0;
    }
    if (strcmp(habit, "stay") == 0) {
        // The file cannot be opened to write until both have gone.
        SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
        CreateFileA("held", GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS, 0, NULL);
        if (_spawnl(_P_NOWAIT, _pgmptr, "driver", "child", NULL) == -1) return 9;
    }
    printf("RobotOption 100 1\nName Test\nColour ff0000 00ff00\n");
    for (char line[256]; fgets(line, sizeof line, stdin);) {
        if (strncmp(line, "Energy", 6) != 0) continue;
        if (strcmp(habit, "crash") == 0) return 3;
        printf("Power 6\nDone\n");
    }
    if (strcmp(habit, "stay") == 0) Sleep(60000);
    return 0;
}
