# No test here looks at a time.
test(
  'benchmark-harness',
  executable(
    'harness-test',
    'harness_test.cpp',
    dependencies: [benchmark_harness, suite],
    override_options: suite_options,
  ),
)

test(
  'benchmark',
  python,
  args: [python_suite, files('command_test.py')],
  env: {
    'TROUPE_BENCH': troupe_bench.full_path(),
    'TROUPE_HAS_IMPORT': has_import.to_string(),
    'TROUPE_HAS_NAVIGATION': (has_navigation and has_physics).to_string(),
    'TROUPE_HAS_PARTICLES': has_particles.to_string(),
    'TROUPE_HAS_PHYSICS': has_physics.to_string(),
    'TROUPE_HAS_RENDERER': has_renderer.to_string(),
    'TROUPE_HAS_SCRIPT': has_script.to_string(),
    'TROUPE_HAS_UI': has_ui.to_string(),
  },
  depends: troupe_bench,
  timeout: 300,
)
