-- Global ids are 2^48 + pid * 2^24 + tid, for the process 5 and its thread 6.
CREATE TABLE StringIds(id, value);
INSERT INTO StringIds VALUES (1, 'scale(float*)'), (2, 'cudaLaunchKernel_v7000'), (3, 'step'), (4, 'main'), (5, './scale');
CREATE TABLE TARGET_INFO_SESSION_START_TIME(utcEpochNs);
INSERT INTO TARGET_INFO_SESSION_START_TIME VALUES (1700000000000000000);
CREATE TABLE TARGET_INFO_GPU(id, name, smCount, computeMajor, computeMinor);
INSERT INTO TARGET_INFO_GPU VALUES (1, 'NVIDIA H200', 132, 9, 0);
CREATE TABLE CUDA_CALLCHAINS(id, symbol, module, stackDepth);
INSERT INTO CUDA_CALLCHAINS VALUES (1, 4, 5, 0);
CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME(start, end, globalTid, correlationId, nameId, returnValue, callchainId);
INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (1100, 3900, 281475060596742, 3, 2, 0, 1);
CREATE TABLE NVTX_EVENTS(start, end, eventType, text, textId, globalTid);
INSERT INTO NVTX_EVENTS VALUES (1100, 4000, 59, NULL, 3, 281475060596742), (5, NULL, 75, 'a domain', NULL, 281475060596742);
CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL(start, end, deviceId, streamId, correlationId, globalPid, demangledName, gridX, gridY, gridZ,
                                        blockX, blockY, blockZ, registersPerThread, staticSharedMemory, dynamicSharedMemory);
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (5100, 9600, 1, 7, 3, 281475060596736, 1, 16, 1, 1, 64, 1, 1, 128, 16, 32);
CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY(start, end, deviceId, streamId, globalPid, bytes, copyKind, srcKind, dstKind);
INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (10100, 11101, 1, 7, 281475060596736, 64, 2, 2, 1),
                                              (12000, 12500, 1, 7, 281475060596736, 4096, 11, 4, 4);
