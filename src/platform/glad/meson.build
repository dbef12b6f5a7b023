# This folder's name makes the generated header <glad/gl.h>.
gl_loader = custom_target(
  'gl-loader',
  output: ['gl.h', 'gl.c'],
  command: [find_program('generate.py'), glad, '@OUTPUT0@', '@OUTPUT1@'],
  install: true,
  install_dir: [get_option('includedir') / 'troupe/platform/detail/glad', false],
)
