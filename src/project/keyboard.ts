/** Runs of consecutive key codes, by the first of each. */
const KEY_RUNS = {
  8: "Backspace Tab",
  13: "Enter",
  16: "Shift Ctrl Alt Pause Caps",
  27: "Escape",
  33: "PageUp PageDown End Home LeftArrow UpArrow RightArrow DownArrow",
  45: "Insert Delete",
  48: "0 1 2 3 4 5 6 7 8 9",
  65: "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z LeftWindow RightWindows Select",
  96: "Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadMultiply NumpadAdd",
  109: "NumpadSubtract NumpadPeriod NumpadDivide F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12",
  144: "NumLock ScrollLock",
  186: "SemiColon Equal Comma Dash Period ForwardSlash GraveAccent",
  219: "OpenBracket BackSlash CloseBraket SingleQuote",
};

/** What `#iKeyboard` adds. No key is ever released in a render. */
export function* keyboardDeclarations(): Generator<[string, string]> {
  yield ["iKeyboard", "uniform sampler2D iKeyboard;"];
  yield ["isKeyReleased", "bool isKeyReleased(int key) { return false; }"];
  for (const [row, name] of ["isKeyDown", "isKeyPressed", "isKeyToggled"].entries()) {
    yield [name, `bool ${name}(int key) { return texelFetch(iKeyboard, ivec2(key, ${row}), 0).x > 0.; }`];
  }
  for (const [first, run] of Object.entries(KEY_RUNS)) {
    for (const [i, key] of run.split(" ").entries())
      yield [`Key_${key}`, `const int Key_${key} = ${Number(first) + i};`];
  }
}
