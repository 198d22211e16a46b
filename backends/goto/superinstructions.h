// The runs of instructions that share one handler: a name, then the parts.
//
// They come from counting the instructions executed by some thirty programs of all kinds, each with
// equal weight, and then adding, again and again, the run that would save most dispatches.
#pragma once

#define BFBENCH_SUPERINSTRUCTIONS(X)                                                               \
  X(AddAddAdd, kAdd, kAdd, kAdd)                                                                   \
  X(AddAddAddAddSkip, kAdd, kAdd, kAdd, kAdd, kSkip)                                               \
  X(AddAddCopyMulAdd, kAdd, kAdd, kCopy, kMulAdd)                                                  \
  X(AddAddCopyMulAddSetRepeat, kAdd, kAdd, kCopy, kMulAdd, kSet, kRepeat)                          \
  X(AddAddRepeat, kAdd, kAdd, kRepeat)                                                             \
  X(AddLoadLoadConstantMin, kAdd, kLoad, kLoad, kConstant, kMin)                                   \
  X(AddLoadLoadLoadSelect, kAdd, kLoad, kLoad, kLoad, kSelect)                                     \
  X(AddMarkScanSetRetraceScan, kAdd, kMark, kScan, kSet, kRetrace, kScan)                          \
  X(AddMulAddMulAddCopyAdd, kAdd, kMulAdd, kMulAdd, kCopy, kAdd)                                   \
  X(AddRepeat, kAdd, kRepeat)                                                                      \
  X(AddRepeatAddRepeat, kAdd, kRepeat, kAdd, kRepeat)                                              \
  X(AddSkip, kAdd, kSkip)                                                                          \
  X(AddSkipAddSkipAddSkip, kAdd, kSkip, kAdd, kSkip, kAdd, kSkip)                                  \
  X(AddSkipSetScanSetRepeat, kAdd, kSkip, kSet, kScan, kSet, kRepeat)                              \
  X(AddTransferSkipAdd, kAdd, kTransfer, kSkip, kAdd)                                              \
  X(AddConstantAddConstantConstant, kAddConstant, kAddConstant, kConstant)                         \
  X(AddConstantAddConstantConstantMinConstant, kAddConstant, kAddConstant, kConstant, kMin,        \
    kConstant)                                                                                     \
  X(AddConstantLessAddScaledAddConstant, kAddConstant, kLess, kAddScaled, kAddConstant)            \
  X(AddConstantLessLoad, kAddConstant, kLess, kLoad)                                               \
  X(AddConstantMinSelectAddScaledAddConstantLoad, kAddConstant, kMin, kSelect, kAddScaled,         \
    kAddConstant, kLoad)                                                                           \
  X(AddConstantStore, kAddConstant, kStore)                                                        \
  X(AddConstantStoreSetRepeat, kAddConstant, kStore, kSet, kRepeat)                                \
  X(AddConstantStoreStoreSkip, kAddConstant, kStore, kStore, kSkip)                                \
  X(AddScaledAddConstant, kAddScaled, kAddConstant)                                                \
  X(AddScaledAddConstantAddScaledAddConstantStoreStore, kAddScaled, kAddConstant, kAddScaled,      \
    kAddConstant, kStore, kStore)                                                                  \
  X(AddScaledAddConstantConstantMinAddScaledLoad, kAddScaled, kAddConstant, kConstant, kMin,       \
    kAddScaled, kLoad)                                                                             \
  X(AddScaledAddConstantLoad, kAddScaled, kAddConstant, kLoad)                                     \
  X(AddScaledAddConstantLoadAddScaledStoreStore, kAddScaled, kAddConstant, kLoad, kAddScaled,      \
    kStore, kStore)                                                                                \
  X(AddScaledAddConstantQuotientAddConstantSelectSelect, kAddScaled, kAddConstant, kQuotient,      \
    kAddConstant, kSelect, kSelect)                                                                \
  X(AddScaledAddScaledStoreStore, kAddScaled, kAddScaled, kStore, kStore)                          \
  X(AddScaledAddScaledStoreStoreScanScan, kAddScaled, kAddScaled, kStore, kStore, kScan, kScan)    \
  X(AddScaledAddScaledStoreStoreSkip, kAddScaled, kAddScaled, kStore, kStore, kSkip)               \
  X(AddScaledAddScaledStoreStoreStore, kAddScaled, kAddScaled, kStore, kStore, kStore)             \
  X(AddScaledConstantMinAddScaledStoreStore, kAddScaled, kConstant, kMin, kAddScaled, kStore,      \
    kStore)                                                                                        \
  X(AddScaledSelectSelectSelectProduct, kAddScaled, kSelect, kSelect, kSelect, kProduct)           \
  X(AddScaledStoreStore, kAddScaled, kStore, kStore)                                               \
  X(AddScaledStoreStoreAddSkip, kAddScaled, kStore, kStore, kAdd, kSkip)                           \
  X(ConstantLoadAddConstant, kConstant, kLoad, kAddConstant)                                       \
  X(ConstantMinAddScaled, kConstant, kMin, kAddScaled)                                             \
  X(ConstantMinAddScaledConstantMinAddScaled, kConstant, kMin, kAddScaled, kConstant, kMin,        \
    kAddScaled)                                                                                    \
  X(ConstantMinAddScaledStoreStoreStore, kConstant, kMin, kAddScaled, kStore, kStore, kStore)      \
  X(ConstantQuotientAddConstantAddConstant, kConstant, kQuotient, kAddConstant, kAddConstant)      \
  X(ConstantQuotientAddConstantAddConstantQuotientAddConstant, kConstant, kQuotient, kAddConstant, \
    kAddConstant, kQuotient, kAddConstant)                                                         \
  X(CopyAdd, kCopy, kAdd)                                                                          \
  X(CopyAddSetRepeat, kCopy, kAdd, kSet, kRepeat)                                                  \
  X(CopyAddSetSkip, kCopy, kAdd, kSet, kSkip)                                                      \
  X(CopyCopyAddSetRepeat, kCopy, kCopy, kAdd, kSet, kRepeat)                                       \
  X(CopyMulAdd, kCopy, kMulAdd)                                                                    \
  X(CopySet, kCopy, kSet)                                                                          \
  X(CopySetRepeat, kCopy, kSet, kRepeat)                                                           \
  X(CopySetRepeatRepeat, kCopy, kSet, kRepeat, kRepeat)                                            \
  X(CopySetSkip, kCopy, kSet, kSkip)                                                               \
  X(LoadAddConstant, kLoad, kAddConstant)                                                          \
  X(LoadAddConstantLoadConstantLoadAddConstant, kLoad, kAddConstant, kLoad, kConstant, kLoad,      \
    kAddConstant)                                                                                  \
  X(LoadAddScaledStoreStoreStore, kLoad, kAddScaled, kStore, kStore, kStore)                       \
  X(LoadConstantMinAddScaledLoad, kLoad, kConstant, kMin, kAddScaled, kLoad)                       \
  X(LoadLoad, kLoad, kLoad)                                                                        \
  X(LoadLoadAddConstant, kLoad, kLoad, kAddConstant)                                               \
  X(LoadLoadAddConstantSelectSelectSelect, kLoad, kLoad, kAddConstant, kSelect, kSelect, kSelect)  \
  X(LoadLoadConstant, kLoad, kLoad, kConstant)                                                     \
  X(LoadLoadConstantAddConstant, kLoad, kLoad, kConstant, kAddConstant)                            \
  X(LoadLoadConstantLoadAddConstant, kLoad, kLoad, kConstant, kLoad, kAddConstant)                 \
  X(LoadLoadConstantLoadLoadAddConstant, kLoad, kLoad, kConstant, kLoad, kLoad, kAddConstant)      \
  X(LoadLoadConstantLoadLoadLoad, kLoad, kLoad, kConstant, kLoad, kLoad, kLoad)                    \
  X(LoadLoadLoad, kLoad, kLoad, kLoad)                                                             \
  X(LoadLoadLoadConstantLoadAddConstant, kLoad, kLoad, kLoad, kConstant, kLoad, kAddConstant)      \
  X(MarkScan, kMark, kScan)                                                                        \
  X(MarkScanAddRetraceScan, kMark, kScan, kAdd, kRetrace, kScan)                                   \
  X(MarkScanAddRetraceScanRepeat, kMark, kScan, kAdd, kRetrace, kScan, kRepeat)                    \
  X(MarkScanSetRetraceScan, kMark, kScan, kSet, kRetrace, kScan)                                   \
  X(MarkSkip, kMark, kSkip)                                                                        \
  X(MinSelect, kMin, kSelect)                                                                      \
  X(MinSelectAddScaledAddConstant, kMin, kSelect, kAddScaled, kAddConstant)                        \
  X(MinSelectSelectAddScaledAddConstant, kMin, kSelect, kSelect, kAddScaled, kAddConstant)         \
  X(MinSelectSelectSelectSelect, kMin, kSelect, kSelect, kSelect, kSelect)                         \
  X(MulAddAdd, kMulAdd, kAdd)                                                                      \
  X(MulAddAddCopyAddSetRepeat, kMulAdd, kAdd, kCopy, kAdd, kSet, kRepeat)                          \
  X(MulAddAddMulAdd, kMulAdd, kAdd, kMulAdd)                                                       \
  X(MulAddCopyMulAddAdd, kMulAdd, kCopy, kMulAdd, kAdd)                                            \
  X(MulAddMulAdd, kMulAdd, kMulAdd)                                                                \
  X(MulAddMulAddAddMulAddAdd, kMulAdd, kMulAdd, kAdd, kMulAdd, kAdd)                               \
  X(MulAddSkip, kMulAdd, kSkip)                                                                    \
  X(MulAddTransfer, kMulAdd, kTransfer)                                                            \
  X(MulAddTransferMulAddSkip, kMulAdd, kTransfer, kMulAdd, kSkip)                                  \
  X(ProductAddScaledAddConstantMinSelect, kProduct, kAddScaled, kAddConstant, kMin, kSelect)       \
  X(QuotientAddConstant, kQuotient, kAddConstant)                                                  \
  X(RepeatSkip, kRepeat, kSkip)                                                                    \
  X(RetraceScan, kRetrace, kScan)                                                                  \
  X(ScanAddScan, kScan, kAdd, kScan)                                                               \
  X(ScanAddScanRepeat, kScan, kAdd, kScan, kRepeat)                                                \
  X(ScanScan, kScan, kScan)                                                                        \
  X(ScanScanAddRepeat, kScan, kScan, kAdd, kRepeat)                                                \
  X(ScanSkip, kScan, kSkip)                                                                        \
  X(SelectAddScaledAddConstantLoad, kSelect, kAddScaled, kAddConstant, kLoad)                      \
  X(SelectAddScaledAddConstantLoadAddScaled, kSelect, kAddScaled, kAddConstant, kLoad, kAddScaled) \
  X(SelectSelect, kSelect, kSelect)                                                                \
  X(SelectSelectProductAddScaled, kSelect, kSelect, kProduct, kAddScaled)                          \
  X(SelectSelectSelect, kSelect, kSelect, kSelect)                                                 \
  X(SetAdd, kSet, kAdd)                                                                            \
  X(SetAddSkip, kSet, kAdd, kSkip)                                                                 \
  X(SetCopy, kSet, kCopy)                                                                          \
  X(SetCopyCopyMulAddMulAddMulAdd, kSet, kCopy, kCopy, kMulAdd, kMulAdd, kMulAdd)                  \
  X(SetRepeat, kSet, kRepeat)                                                                      \
  X(SetRepeatRepeat, kSet, kRepeat, kRepeat)                                                       \
  X(SetScanSetRepeat, kSet, kScan, kSet, kRepeat)                                                  \
  X(SetSet, kSet, kSet)                                                                            \
  X(SetSetCopyMulAdd, kSet, kSet, kCopy, kMulAdd)                                                  \
  X(SetSetLoadLoadAddScaledAddConstant, kSet, kSet, kLoad, kLoad, kAddScaled, kAddConstant)        \
  X(SetSetRepeat, kSet, kSet, kRepeat)                                                             \
  X(SetSetSetSet, kSet, kSet, kSet, kSet)                                                          \
  X(SetSetSetSkipSetSet, kSet, kSet, kSet, kSkip, kSet, kSet)                                      \
  X(SetSetSkipSetSet, kSet, kSet, kSkip, kSet, kSet)                                               \
  X(SetSetTransfer, kSet, kSet, kTransfer)                                                         \
  X(SetSkip, kSet, kSkip)                                                                          \
  X(SetSkipAddSkip, kSet, kSkip, kAdd, kSkip)                                                      \
  X(SkipAddAddAdd, kSkip, kAdd, kAdd, kAdd)                                                        \
  X(SkipMulAddAddSet, kSkip, kMulAdd, kAdd, kSet)                                                  \
  X(SkipMulAddAddSetAddRepeat, kSkip, kMulAdd, kAdd, kSet, kAdd, kRepeat)                          \
  X(SkipSetScanSetRepeat, kSkip, kSet, kScan, kSet, kRepeat)                                       \
  X(SkipTransferSetSet, kSkip, kTransfer, kSet, kSet)                                              \
  X(SkipTransferSetSetRepeat, kSkip, kTransfer, kSet, kSet, kRepeat)                               \
  X(StoreScanSkipTransfer, kStore, kScan, kSkip, kTransfer)                                        \
  X(StoreScanSkipTransferAddRepeat, kStore, kScan, kSkip, kTransfer, kAdd, kRepeat)                \
  X(StoreStore, kStore, kStore)                                                                    \
  X(StoreStoreAddSkip, kStore, kStore, kAdd, kSkip)                                                \
  X(TransferAddRepeatRepeat, kTransfer, kAdd, kRepeat, kRepeat)                                    \
  X(TransferMulAddAddMulAdd, kTransfer, kMulAdd, kAdd, kMulAdd)                                    \
  X(TransferRepeatAddRepeat, kTransfer, kRepeat, kAdd, kRepeat)                                    \
  X(TransferSetRepeatSkip, kTransfer, kSet, kRepeat, kSkip)                                        \
  X(TransferSkip, kTransfer, kSkip)

// The same for loops that have nothing else in them.
#define BFBENCH_WHOLE_LOOPS(X)                                                             \
  X(LoopAddAddRepeat, kAdd, kAdd, kRepeat)                                                 \
  X(LoopAddCopySetRepeat, kAdd, kCopy, kSet, kRepeat)                                      \
  X(LoopAddRepeat, kAdd, kRepeat)                                                          \
  X(LoopAddTransferAddRepeat, kAdd, kTransfer, kAdd, kRepeat)                              \
  X(LoopAddTransferRepeat, kAdd, kTransfer, kRepeat)                                       \
  X(LoopAddTransferTransferAddRepeat, kAdd, kTransfer, kTransfer, kAdd, kRepeat)           \
  X(LoopAddTransferTransferRepeat, kAdd, kTransfer, kTransfer, kRepeat)                    \
  X(LoopAddTransferTransferTransferRepeat, kAdd, kTransfer, kTransfer, kTransfer, kRepeat) \
  X(LoopCopyMulAddAddSetRepeat, kCopy, kMulAdd, kAdd, kSet, kRepeat)                       \
  X(LoopCopySetSetRepeat, kCopy, kSet, kSet, kRepeat)                                      \
  X(LoopCopySetTransferRepeat, kCopy, kSet, kTransfer, kRepeat)                            \
  X(LoopCopyTransferSetRepeat, kCopy, kTransfer, kSet, kRepeat)                            \
  X(LoopMulAddAddTransferRepeat, kMulAdd, kAdd, kTransfer, kRepeat)                        \
  X(LoopMulAddCopyTransferRepeat, kMulAdd, kCopy, kTransfer, kRepeat)                      \
  X(LoopMulAddMulAddMulAddTransferRepeat, kMulAdd, kMulAdd, kMulAdd, kTransfer, kRepeat)   \
  X(LoopMulAddMulAddTransferRepeat, kMulAdd, kMulAdd, kTransfer, kRepeat)                  \
  X(LoopMulAddTransferRepeat, kMulAdd, kTransfer, kRepeat)                                 \
  X(LoopSetRepeat, kSet, kRepeat)                                                          \
  X(LoopTransferRepeat, kTransfer, kRepeat)                                                \
  X(LoopTransferTransferTransferAddAddRepeat, kTransfer, kTransfer, kTransfer, kAdd, kAdd, kRepeat)
