## Editing in the page

edit-outdated = that is no longer in the route
edit-steering = a turn or a correction cannot be moved by itself, since all after it would move too
edit-too-far = a thing can be moved by at most { $most_m } m
edit-before-start = that would be before the start of the route
edit-plain = always shows this
edit-held = red until the train has stopped
edit-signal = { $noun } { $name }
not-in-code-page = the file is in the code page { $encoding }, which lacks one of these letters
cannot-pack = cannot pack the route
