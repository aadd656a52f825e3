find_package(ZLIB REQUIRED)
target_link_libraries(gol_engine PRIVATE ZLIB::ZLIB)

target_sources(gol_engine PRIVATE
  byte_sink.c
  cell_list.c
  checkpoint.c
  contents.c
  directory.c
  draw.c
  file_source.c
  game_file.c
  gzip_source.c
  macrocell.c
  marks.c
  pattern.c
  pattern_file.c
  phrase.c
  placement.c
  plain_reader.c
  reader.c
  reading.c
  recognise.c
  rle_reader.c
  rle_writer.c
  rule_text.c
  saver.c
  section.c
  text_input.c
  unicode_source.c
)

target_sources(gol_engine PRIVATE palette.c picture_file.c picture_rings.c)
if(GOL_WITH_PICTURES)
  pkg_check_modules(PICTURES QUIET IMPORTED_TARGET GLOBAL libpng>=1.6.20 cgif)
  if(NOT PICTURES_FOUND)
    message(FATAL_ERROR "libpng or cgif was not found: install libpng-dev and libcgif-dev, "
                        "or configure with -DGOL_WITH_PICTURES=OFF")
  endif()
  target_sources(gol_engine PRIVATE gif.c png.c)
  target_link_libraries(gol_engine PRIVATE PkgConfig::PICTURES)
else()
  target_sources(gol_engine PRIVATE no_pictures.c)
endif()
