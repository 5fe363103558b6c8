// The editor's own colours and icons. The rest are the theme's.
#ifndef EDITOR_LOOK_H
#define EDITOR_LOOK_H

#define COLOR_PASSIVE koma_rgb(0x4fd1b5)
#define COLOR_ACTIVE koma_rgb(0xffa24c)
#define COLOR_LOCK koma_rgb(0xa78bfa)
#define COLOR_CANCEL koma_rgb(0x7ddc6f)
#define COLOR_EVENT koma_rgb(0xffd95e)
#define COLOR_WHITE koma_rgb(0xffffff)
#define COLOR_TAG koma_rgba(0x101116e0)

#define ICON_PLAY "F5 3 13 8 5 13"
#define ICON_PAUSE "F4 3 7 3 7 13 4 13;F9 3 12 3 12 13 9 13"
#define ICON_FIRST "F3 4 5 4 5 12 3 12;F13 4 6 8 13 12"
#define ICON_BACK "10 4 6 8 10 12"
#define ICON_NEXT "7 4 11 8 7 12"
#define ICON_DOWN "4 7 8 11 12 7"
#define ICON_UP "8 13 8 4;4 8 8 4 12 8"
#define ICON_LOOP "3 8 3 7 5 5 14 5;12 3 14 5 12 7;14 9 14 10 12 12 3 12;5 10 3 12 5 14"
#define ICON_ONION "F8 4 14 4 14 13 8 13;6 6 6 12;3 8 3 10"
#define ICON_UNDO "6 3 3 6 6 9;3 6 10 6 13 8 13 11 10 13 7 13"
#define ICON_REDO "11 3 14 6 11 9;14 6 7 6 4 8 4 11 7 13 10 13"
#define ICON_ADD "8 4 8 12;4 8 12 8"
#define ICON_LESS "4 8 12 8"
#define ICON_CLOSE "5 5 11 11;11 5 5 11"
#define ICON_DELETE "3 5 14 5;7 5 7 3 10 3 10 5;5 5 5 14 12 14 12 5"
#define ICON_COPY "6 6 14 6 14 14 6 14 6 6;3 11 3 3 11 3"
#define ICON_FOLDER "2 4 6 4 8 6 15 6 15 13 2 13 2 4"
#define ICON_FILE "4 2 10 2 13 5 13 14 4 14 4 2;10 2 10 5 13 5"
#define ICON_PICTURE "2 3 15 3 15 14 2 14 2 3;2 12 6 8 9 11 11 9 15 12"
#define ICON_SAVE "8 2 8 10;5 7 8 10 11 7;3 11 3 14 13 14 13 11"
#define ICON_GRID "3 3 13 3 13 13 3 13 3 3;8 3 8 13;3 8 13 8"
#define ICON_FIT "3 6 3 3 6 3;11 3 14 3 14 6;14 11 14 14 11 14;6 14 3 14 3 11"
#define ICON_BACKDROP "3 3 14 3 14 14 3 14 3 3;F3 13 13 3 13 13"
#define ICON_PATH "2 13 5 7 9 5 14 5;11 2 14 5 11 8"
#define ICON_BOX "3 4 14 4 14 13 3 13 3 4"
#define ICON_PIVOT "8 2 8 6;8 10 8 14;2 8 6 8;10 8 14 8"
#define ICON_MIRROR "F2 12 7 4 7 12;10 5 14 12 10 12 10 5"
#define ICON_WARNING "8 2 15 14 1 14 8 2;8 7 8 10;8 12 8 12"
#define ICON_DIAMOND "F8 3 13 8 8 13 3 8"
#define ICON_LOCK "F3 7 13 7 13 14 3 14;6 7 6 4 7 3 10 3 11 4 11 7"

#endif
