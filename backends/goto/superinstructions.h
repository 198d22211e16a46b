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
  X(AddLoadLoadConstantMinAddScaled, kAdd, kLoad, kLoad, kConstant, kMin, kAddScaled)              \
  X(AddLoadLoadLoad, kAdd, kLoad, kLoad, kLoad)                                                    \
  X(AddMarkScanSetRetraceScan, kAdd, kMark, kScan, kSet, kRetrace, kScan)                          \
  X(AddMulAddMulAddCopyAdd, kAdd, kMulAdd, kMulAdd, kCopy, kAdd)                                   \
  X(AddRepeat, kAdd, kRepeat)                                                                      \
  X(AddSkip, kAdd, kSkip)                                                                          \
  X(AddSkipAddSkipAddSkip, kAdd, kSkip, kAdd, kSkip, kAdd, kSkip)                                  \
  X(AddSkipSetSetTransfer, kAdd, kSkip, kSet, kSet, kTransfer)                                     \
  X(AddSweepRepeat, kAdd, kSweep, kRepeat)                                                         \
  X(AddConstantAddConstant, kAddConstant, kAddConstant)                                            \
  X(AddConstantAddConstantLessAddScaledAddConstant, kAddConstant, kAddConstant, kLess, kAddScaled, \
    kAddConstant)                                                                                  \
  X(AddConstantLessLoad, kAddConstant, kLess, kLoad)                                               \
  X(AddConstantMin, kAddConstant, kMin)                                                            \
  X(AddConstantMinSelectAddScaledAddConstantLoad, kAddConstant, kMin, kSelect, kAddScaled,         \
    kAddConstant, kLoad)                                                                           \
  X(AddConstantMinSelectSelectAddScaledAddConstant, kAddConstant, kMin, kSelect, kSelect,          \
    kAddScaled, kAddConstant)                                                                      \
  X(AddConstantStoreStoreSkip, kAddConstant, kStore, kStore, kSkip)                                \
  X(AddScaledAddConstant, kAddScaled, kAddConstant)                                                \
  X(AddScaledAddConstantAddScaledAddConstantStoreStore, kAddScaled, kAddConstant, kAddScaled,      \
    kAddConstant, kStore, kStore)                                                                  \
  X(AddScaledAddConstantLoad, kAddScaled, kAddConstant, kLoad)                                     \
  X(AddScaledAddConstantQuotientAddConstant, kAddScaled, kAddConstant, kQuotient, kAddConstant)    \
  X(AddScaledAddConstantQuotientAddConstantSelectSelect, kAddScaled, kAddConstant, kQuotient,      \
    kAddConstant, kSelect, kSelect)                                                                \
  X(AddScaledAddScaledStoreStore, kAddScaled, kAddScaled, kStore, kStore)                          \
  X(AddScaledAddScaledStoreStoreStore, kAddScaled, kAddScaled, kStore, kStore, kStore)             \
  X(AddScaledConstantMinAddScaledStoreStore, kAddScaled, kConstant, kMin, kAddScaled, kStore,      \
    kStore)                                                                                        \
  X(AddScaledStoreStore, kAddScaled, kStore, kStore)                                               \
  X(AddScaledStoreStoreAddSkip, kAddScaled, kStore, kStore, kAdd, kSkip)                           \
  X(AddScaledStoreStoreSkipCopyAdd, kAddScaled, kStore, kStore, kSkip, kCopy, kAdd)                \
  X(ConstantLoadAddConstant, kConstant, kLoad, kAddConstant)                                       \
  X(ConstantMinAddScaled, kConstant, kMin, kAddScaled)                                             \
  X(ConstantMinAddScaledAddConstantLoad, kConstant, kMin, kAddScaled, kAddConstant, kLoad)         \
  X(ConstantMinAddScaledConstantMinAddScaled, kConstant, kMin, kAddScaled, kConstant, kMin,        \
    kAddScaled)                                                                                    \
  X(ConstantMinAddScaledLoadMin, kConstant, kMin, kAddScaled, kLoad, kMin)                         \
  X(ConstantMinAddScaledStoreStoreStore, kConstant, kMin, kAddScaled, kStore, kStore, kStore)      \
  X(ConstantQuotientAddConstantAddConstant, kConstant, kQuotient, kAddConstant, kAddConstant)      \
  X(CopyAdd, kCopy, kAdd)                                                                          \
  X(CopyAddSetRepeat, kCopy, kAdd, kSet, kRepeat)                                                  \
  X(CopyAddSetSkip, kCopy, kAdd, kSet, kSkip)                                                      \
  X(CopyCopyAddSetRepeat, kCopy, kCopy, kAdd, kSet, kRepeat)                                       \
  X(CopyMulAdd, kCopy, kMulAdd)                                                                    \
  X(CopySet, kCopy, kSet)                                                                          \
  X(CopySetRepeat, kCopy, kSet, kRepeat)                                                           \
  X(CopySetRepeatRepeat, kCopy, kSet, kRepeat, kRepeat)                                            \
  X(LoadAddConstant, kLoad, kAddConstant)                                                          \
  X(LoadAddConstantLoadConstantLoadAddConstant, kLoad, kAddConstant, kLoad, kConstant, kLoad,      \
    kAddConstant)                                                                                  \
  X(LoadConstantMinAddScaledLoad, kLoad, kConstant, kMin, kAddScaled, kLoad)                       \
  X(LoadLoad, kLoad, kLoad)                                                                        \
  X(LoadLoadAddConstant, kLoad, kLoad, kAddConstant)                                               \
  X(LoadLoadAddConstantAddConstantAddConstantConstant, kLoad, kLoad, kAddConstant, kAddConstant,   \
    kAddConstant, kConstant)                                                                       \
  X(LoadLoadConstantAddConstant, kLoad, kLoad, kConstant, kAddConstant)                            \
  X(LoadLoadConstantLoadAddConstant, kLoad, kLoad, kConstant, kLoad, kAddConstant)                 \
  X(LoadLoadConstantLoadLoad, kLoad, kLoad, kConstant, kLoad, kLoad)                               \
  X(LoadLoadLoad, kLoad, kLoad, kLoad)                                                             \
  X(LoadLoadLoadConstantLoadAddConstant, kLoad, kLoad, kLoad, kConstant, kLoad, kAddConstant)      \
  X(MarkScan, kMark, kScan)                                                                        \
  X(MarkScanAddRetraceScan, kMark, kScan, kAdd, kRetrace, kScan)                                   \
  X(MarkScanAddRetraceScanRepeat, kMark, kScan, kAdd, kRetrace, kScan, kRepeat)                    \
  X(MarkScanSetRetraceScan, kMark, kScan, kSet, kRetrace, kScan)                                   \
  X(MarkSkip, kMark, kSkip)                                                                        \
  X(MinSelectAddScaledAddConstant, kMin, kSelect, kAddScaled, kAddConstant)                        \
  X(MulAddAdd, kMulAdd, kAdd)                                                                      \
  X(MulAddAddCopyAddSetRepeat, kMulAdd, kAdd, kCopy, kAdd, kSet, kRepeat)                          \
  X(MulAddAddMulAddSetSkip, kMulAdd, kAdd, kMulAdd, kSet, kSkip)                                   \
  X(MulAddCopyMulAddAdd, kMulAdd, kCopy, kMulAdd, kAdd)                                            \
  X(MulAddMulAdd, kMulAdd, kMulAdd)                                                                \
  X(MulAddMulAddAddMulAddAdd, kMulAdd, kMulAdd, kAdd, kMulAdd, kAdd)                               \
  X(MulAddSkip, kMulAdd, kSkip)                                                                    \
  X(MulAddTransfer, kMulAdd, kTransfer)                                                            \
  X(MulAddTransferMulAddSkip, kMulAdd, kTransfer, kMulAdd, kSkip)                                  \
  X(ProductAddScaledAddConstantMin, kProduct, kAddScaled, kAddConstant, kMin)                      \
  X(ProductAddScaledAddConstantMinSelectAddScaled, kProduct, kAddScaled, kAddConstant, kMin,       \
    kSelect, kAddScaled)                                                                           \
  X(QuotientAddConstantMin, kQuotient, kAddConstant, kMin)                                         \
  X(RepeatSkip, kRepeat, kSkip)                                                                    \
  X(RetraceScan, kRetrace, kScan)                                                                  \
  X(ScanAdd, kScan, kAdd)                                                                          \
  X(ScanAddAddRepeat, kScan, kAdd, kAdd, kRepeat)                                                  \
  X(ScanAddScanRepeat, kScan, kAdd, kScan, kRepeat)                                                \
  X(ScanMarkScanSetRetraceScan, kScan, kMark, kScan, kSet, kRetrace, kScan)                        \
  X(ScanRepeatSkip, kScan, kRepeat, kSkip)                                                         \
  X(ScanScan, kScan, kScan)                                                                        \
  X(ScanSetSweepSkip, kScan, kSet, kSweep, kSkip)                                                  \
  X(ScanSkip, kScan, kSkip)                                                                        \
  X(SelectAddConstantStore, kSelect, kAddConstant, kStore)                                         \
  X(SelectAddConstantStoreSetRepeat, kSelect, kAddConstant, kStore, kSet, kRepeat)                 \
  X(SelectAddScaledAddConstantLoad, kSelect, kAddScaled, kAddConstant, kLoad)                      \
  X(SelectAddScaledAddScaledStoreStore, kSelect, kAddScaled, kAddScaled, kStore, kStore)           \
  X(SelectSelect, kSelect, kSelect)                                                                \
  X(SelectSelectAddScaledAddConstantLoad, kSelect, kSelect, kAddScaled, kAddConstant, kLoad)       \
  X(SelectSelectAddScaledAddConstantLoadAddScaled, kSelect, kSelect, kAddScaled, kAddConstant,     \
    kLoad, kAddScaled)                                                                             \
  X(SelectSelectProductAddScaled, kSelect, kSelect, kProduct, kAddScaled)                          \
  X(SelectSelectSelectAddScaledAddConstant, kSelect, kSelect, kSelect, kAddScaled, kAddConstant)   \
  X(SelectSelectSelectProduct, kSelect, kSelect, kSelect, kProduct)                                \
  X(SelectSelectSelectSelect, kSelect, kSelect, kSelect, kSelect)                                  \
  X(SetAdd, kSet, kAdd)                                                                            \
  X(SetAddSkip, kSet, kAdd, kSkip)                                                                 \
  X(SetCopy, kSet, kCopy)                                                                          \
  X(SetRepeat, kSet, kRepeat)                                                                      \
  X(SetRepeatRepeat, kSet, kRepeat, kRepeat)                                                       \
  X(SetScanSetRepeat, kSet, kScan, kSet, kRepeat)                                                  \
  X(SetSet, kSet, kSet)                                                                            \
  X(SetSetCopyMulAdd, kSet, kSet, kCopy, kMulAdd)                                                  \
  X(SetSetLoadLoadAddScaledAddConstant, kSet, kSet, kLoad, kLoad, kAddScaled, kAddConstant)        \
  X(SetSetSetSet, kSet, kSet, kSet, kSet)                                                          \
  X(SetSetSetSkipSetSet, kSet, kSet, kSet, kSkip, kSet, kSet)                                      \
  X(SetSetSkipSetSet, kSet, kSet, kSkip, kSet, kSet)                                               \
  X(SetSkip, kSet, kSkip)                                                                          \
  X(SetSkipAddSweep, kSet, kSkip, kAdd, kSweep)                                                    \
  X(SetSkipAddSweepAddSkip, kSet, kSkip, kAdd, kSweep, kAdd, kSkip)                                \
  X(SkipAddAddAdd, kSkip, kAdd, kAdd, kAdd)                                                        \
  X(SkipMulAddAddSet, kSkip, kMulAdd, kAdd, kSet)                                                  \
  X(SkipMulAddAddSetAddRepeat, kSkip, kMulAdd, kAdd, kSet, kAdd, kRepeat)                          \
  X(SkipSetScanSetRepeat, kSkip, kSet, kScan, kSet, kRepeat)                                       \
  X(SkipTransferSetSet, kSkip, kTransfer, kSet, kSet)                                              \
  X(SkipTransferSetSetRepeat, kSkip, kTransfer, kSet, kSet, kRepeat)                               \
  X(StoreScanSkipTransfer, kStore, kScan, kSkip, kTransfer)                                        \
  X(StoreScanSkipTransferAddRepeat, kStore, kScan, kSkip, kTransfer, kAdd, kRepeat)                \
  X(StoreSkipAdd, kStore, kSkip, kAdd)                                                             \
  X(StoreStore, kStore, kStore)                                                                    \
  X(StoreStoreAddSkip, kStore, kStore, kAdd, kSkip)                                                \
  X(SweepAddRepeat, kSweep, kAdd, kRepeat)                                                         \
  X(SweepRepeat, kSweep, kRepeat)                                                                  \
  X(SweepRepeatSkip, kSweep, kRepeat, kSkip)                                                       \
  X(SweepSkip, kSweep, kSkip)                                                                      \
  X(TransferAddRepeatRepeat, kTransfer, kAdd, kRepeat, kRepeat)                                    \
  X(TransferMulAddAddMulAddSetSkip, kTransfer, kMulAdd, kAdd, kMulAdd, kSet, kSkip)                \
  X(TransferRepeatAddRepeat, kTransfer, kRepeat, kAdd, kRepeat)                                    \
  X(TransferSkip, kTransfer, kSkip)

// The same for loops that have nothing else in them.
#define BFBENCH_WHOLE_LOOPS(X)                                                             \
  X(LoopAddAddRepeat, kAdd, kAdd, kRepeat)                                                 \
  X(LoopAddCopySetRepeat, kAdd, kCopy, kSet, kRepeat)                                      \
  X(LoopAddCopySetTransferRepeat, kAdd, kCopy, kSet, kTransfer, kRepeat)                   \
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
  X(LoopTransferRepeat, kTransfer, kRepeat)                                                \
  X(LoopTransferTransferTransferAddAddRepeat, kTransfer, kTransfer, kTransfer, kAdd, kAdd, kRepeat)
