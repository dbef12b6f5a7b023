# Small programs, one idea each.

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

ticker_sample = executable('ticker', 'ticker.cpp', dependencies: [core_dep, dependency('boost')])

how_to_samples = [executable('order', 'order.cpp', dependencies: core_dep)]
foreach name : ['armour', 'hive']
  how_to_samples += shared_module(
    name,
    name / name + '.cpp',
    name_prefix: '',
    dependencies: stock_dep,
  )
endforeach
