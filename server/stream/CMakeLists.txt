myriad_library(myr_stream myr_stream_format PkgConfig::libxxhash)
