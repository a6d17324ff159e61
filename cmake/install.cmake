include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/sightline)
install(DIRECTORY include/sightline DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(TARGETS sightline EXPORT sightline-targets)
install(EXPORT sightline-targets NAMESPACE sightline:: DESTINATION ${package_dir})
write_basic_package_version_file(sightline-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

# A downloaded glm comes along, in a folder of its own, where it neither overwrites nor hides another.
set(has_own_glm FALSE)
set(own_glm_flags "")
if(TARGET sightline_glm)
  FetchContent_GetProperties(sightline_glm SOURCE_DIR glm_source)
  install(DIRECTORY ${glm_source}/glm DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/sightline-glm
    PATTERN CMakeLists.txt EXCLUDE)
  install(FILES ${glm_source}/copying.txt DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/sightline-glm OPTIONAL)
  set(has_own_glm TRUE)
  set(own_glm_flags " -isystem \${includedir}/sightline-glm")
endif()

# The headers are found from where these files lie, so an archive can be unpacked anywhere.
file(RELATIVE_PATH package_to_headers ${CMAKE_INSTALL_FULL_DATADIR}/cmake/sightline ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/sightline-config.cmake.in package/sightline-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/sightline-config.cmake ${PROJECT_BINARY_DIR}/sightline-config-version.cmake
  cmake/glm_target.cmake cmake/compiled_target.cmake cmake/compiled.cpp DESTINATION ${package_dir})

file(RELATIVE_PATH pkgconfig_to_headers ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/sightline.pc.in sightline.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sightline.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME sightline-${PROJECT_VERSION})
  include(CPack)
endif()
