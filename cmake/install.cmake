include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/sightline)
install(DIRECTORY include/sightline DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(TARGETS sightline EXPORT sightline-targets)
install(EXPORT sightline-targets NAMESPACE sightline:: DESTINATION ${package_dir})
write_basic_package_version_file(sightline-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/sightline-config.cmake cmake/glm_target.cmake ${PROJECT_BINARY_DIR}/sightline-config-version.cmake
  DESTINATION ${package_dir})

# The headers are found from where the file lies, so an archive can be unpacked anywhere.
file(RELATIVE_PATH pkgconfig_to_headers ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/sightline.pc.in sightline.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sightline.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME sightline-${PROJECT_VERSION})
  include(CPack)
endif()
