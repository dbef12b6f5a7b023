# Small programs, one idea each.

# These have builds of their own. The linter takes its flags from here.
static_library(
  'built-elsewhere',
  'embed_draw_lists/main.cpp',
  'embed_renderer/main.cpp',
  'starter/src/hop.cpp',
  'starter/src/main.cpp',
  'starter/tests/hop_test.cpp',
  'terrain/terrain.cpp',
  dependencies: stock_dep,
  include_directories: 'starter/src',
  build_by_default: false,
  override_options: 'unity=off',
)

if has_platform
  executable('window', 'window.cpp', dependencies: gl_dep)
endif

bob_sample = executable('bob-sample', 'bob/main.cpp', dependencies: [app_dep, stock_dep])

weather_sample = shared_module(
  'weather',
  'weather/weather.cpp',
  name_prefix: '',
  dependencies: [app_dep, stock_dep],
)

ticker_sample = executable('ticker', 'ticker.cpp', dependencies: [core_dep, boost])

how_to_samples = [executable('order', 'order.cpp', dependencies: core_dep)]
foreach name : ['armour', 'hive']
  how_to_samples += shared_module(
    name,
    name / name + '.cpp',
    name_prefix: '',
    dependencies: stock_dep,
  )
endforeach
