# The standard font is built in, so that a layout never depends on the machine that runs it.
font_folders = get_option('font_folder') != '' ? [get_option('font_folder')] : [
  '/usr/share/fonts/truetype/dejavu',
  '/usr/share/fonts/dejavu-sans-fonts',
  '/usr/share/fonts/TTF',
]
standard_fonts = []
foreach folder : font_folders
  if standard_fonts.length() == 0 and import('fs').is_file(folder / 'DejaVuSans.ttf')
    standard_fonts = files(folder / 'DejaVuSans.ttf', folder / 'DejaVuSans-Bold.ttf')
  endif
endforeach
if standard_fonts.length() == 0
  error('DejaVuSans.ttf is missing; install fonts-dejavu-core, or give -Dfont_folder its folder')
endif

text_headers = include_directories('include')

text_lib = shared_library(
  'troupe-text',
  'font.cpp',
  'font_choice.cpp',
  'machine_fonts.cpp',
  'markup.cpp',
  'paragraph.cpp',
  'subsets.cpp',
  'typesetting.cpp',
  'unicode.cpp',
  custom_target(
    input: standard_fonts,
    output: 'standard_fonts.c',
    command: [find_program('embed_fonts.py'), '@OUTPUT@', '@INPUT@'],
  ),
  dependencies: [base_internal, core_dep, text_libraries],
  include_directories: text_headers,
  kwargs: installed_library,
)

text_dep = declare_dependency(link_with: text_lib, dependencies: core_dep)
text_internal = declare_dependency(dependencies: text_dep, include_directories: text_headers)
