// The whole engine. Each header below is the reference for its module.
#ifndef KOMA_KOMA_H
#define KOMA_KOMA_H

#include <koma/anim.h>
#include <koma/anim_def.h>
#include <koma/assets.h>
#include <koma/base.h>
#include <koma/clock.h>
#include <koma/collide.h>
#include <koma/command.h>
#include <koma/draw.h>
#include <koma/engine.h>
#include <koma/event.h>
#include <koma/field.h>
#include <koma/file.h>
#include <koma/game.h>
#include <koma/hook.h>
#include <koma/image.h>
#include <koma/input.h>
#include <koma/json.h>
#include <koma/launch.h>
#include <koma/library.h>
#include <koma/loop.h>
#include <koma/math.h>
#include <koma/motion.h>
#include <koma/pacer.h>
#include <koma/plugin.h>
#include <koma/pool.h>
#include <koma/random.h>
#include <koma/renderer.h>
#include <koma/recording.h>
#include <koma/replay.h>
#include <koma/save.h>
#include <koma/serial.h>
#include <koma/service.h>
#include <koma/setting.h>
#include <koma/sheet.h>
#include <koma/sprite.h>
#include <koma/state.h>
#include <koma/stats.h>
#include <koma/text.h>
#include <koma/thread.h>
#include <koma/tick.h>
#include <koma/ui.h>
#include <koma/window.h>

#endif
