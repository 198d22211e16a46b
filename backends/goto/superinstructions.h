// The runs of instructions that share one handler: a name, then the parts.
//
// Written by scripts/choose-superinstructions; docs/backends.md says from which programs.
#pragma once

#define BFBENCH_SUPERINSTRUCTIONS(X)                                                               \
  X(AddAdd, kAdd, kAdd)                                                                            \
  X(AddAddAddScanAddSkip, kAdd, kAdd, kAdd, kScan, kAdd, kSkip)                                    \
  X(AddAddRepeat, kAdd, kAdd, kRepeat)                                                             \
  X(AddLoadLoadConstantMinAddScaledAddScaledStoreStoreSkip, kAdd, kLoad, kLoad, kConstant, kMin,   \
    kAddScaled, kAddScaled, kStore, kStore, kSkip)                                                 \
  X(AddLoadLoadLoadSelectAddConstantStoreSetRepeat, kAdd, kLoad, kLoad, kLoad, kSelect,            \
    kAddConstant, kStore, kSet, kRepeat)                                                           \
  X(AddRepeat, kAdd, kRepeat)                                                                      \
  X(AddRetraceScan, kAdd, kRetrace, kScan)                                                         \
  X(AddScan, kAdd, kScan)                                                                          \
  X(AddSetScanAddSkip, kAdd, kSet, kScan, kAdd, kSkip)                                             \
  X(AddSkip, kAdd, kSkip)                                                                          \
  X(AddSkipAddRepeatSkip, kAdd, kSkip, kAdd, kRepeat, kSkip)                                       \
  X(AddSkipAddSkipAddSkipAddSkipAddSkipAddSkip, kAdd, kSkip, kAdd, kSkip, kAdd, kSkip, kAdd,       \
    kSkip, kAdd, kSkip, kAdd, kSkip)                                                               \
  X(AddSweepRepeat, kAdd, kSweep, kRepeat)                                                         \
  X(AddTransfer, kAdd, kTransfer)                                                                  \
  X(AddConstantMin, kAddConstant, kMin)                                                            \
  X(AddConstantMinSelectSelectAddScaledAddConstant, kAddConstant, kMin, kSelect, kSelect,          \
    kAddScaled, kAddConstant)                                                                      \
  X(AddScaledAddConstant, kAddScaled, kAddConstant)                                                \
  X(AddScaledAddConstantAddScaledStoreStoreAddSkipAddAddRepeatSweep, kAddScaled, kAddConstant,     \
    kAddScaled, kStore, kStore, kAdd, kSkip, kAdd, kAdd, kRepeat, kSweep)                          \
  X(AddScaledAddConstantLoadAddScaled, kAddScaled, kAddConstant, kLoad, kAddScaled)                \
  X(AddScaledAddConstantLoadAddScaledAddScaledAddConstantAddScaledAddConstantStoreStoreStoreStore, \
    kAddScaled, kAddConstant, kLoad, kAddScaled, kAddScaled, kAddConstant, kAddScaled,             \
    kAddConstant, kStore, kStore, kStore, kStore)                                                  \
  X(AddScaledAddConstantQuotientAddConstant, kAddScaled, kAddConstant, kQuotient, kAddConstant)    \
  X(AddScaledAddScaled, kAddScaled, kAddScaled)                                                    \
  X(AddScaledSelectSelectSelectProductAddScaledAddScaledStoreStoreStore, kAddScaled, kSelect,      \
    kSelect, kSelect, kProduct, kAddScaled, kAddScaled, kStore, kStore, kStore)                    \
  X(AddScaledStoreStore, kAddScaled, kStore, kStore)                                               \
  X(ConstantMin, kConstant, kMin)                                                                  \
  X(CopyAdd, kCopy, kAdd)                                                                          \
  X(CopyAddSetSetLoadLoadAddScaledAddConstantAddConstantStoreStoreSkip, kCopy, kAdd, kSet, kSet,   \
    kLoad, kLoad, kAddScaled, kAddConstant, kAddConstant, kStore, kStore, kSkip)                   \
  X(CopyAddSetSkipAddRepeatSweepAddRepeatAddRepeat, kCopy, kAdd, kSet, kSkip, kAdd, kRepeat,       \
    kSweep, kAdd, kRepeat, kAdd, kRepeat)                                                          \
  X(CopySet, kCopy, kSet)                                                                          \
  X(CopySetSkip, kCopy, kSet, kSkip)                                                               \
  X(CopyTransfer, kCopy, kTransfer)                                                                \
  X(LessLoadAddScaledAddConstantQuotientAddConstant, kLess, kLoad, kAddScaled, kAddConstant,       \
    kQuotient, kAddConstant)                                                                       \
  X(LoadAddConstant, kLoad, kAddConstant)                                                          \
  X(LoadAddScaled, kLoad, kAddScaled)                                                              \
  X(LoadConstant, kLoad, kConstant)                                                                \
  X(LoadLoad, kLoad, kLoad)                                                                        \
  X(LoadLoadAddConstant, kLoad, kLoad, kAddConstant)                                               \
  X(LoadLoadAddScaledLoadLoadProductAddScaled, kLoad, kLoad, kAddScaled, kLoad, kLoad, kProduct,   \
    kAddScaled)                                                                                    \
  X(LoadLoadConstant, kLoad, kLoad, kConstant)                                                     \
  X(LoadLoadConstantLoadLoadAddConstantAddConstantLessAddScaledAddConstant, kLoad, kLoad,          \
    kConstant, kLoad, kLoad, kAddConstant, kAddConstant, kLess, kAddScaled, kAddConstant)          \
  X(LoadLoadConstantLoadLoadAddConstantMinSelectSelectAddScaledAddConstant, kLoad, kLoad,          \
    kConstant, kLoad, kLoad, kAddConstant, kMin, kSelect, kSelect, kAddScaled, kAddConstant)       \
  X(LoadLoadLoadAddConstantLoadLoadScaleAddConstantMinScaleAddConstantMin, kLoad, kLoad, kLoad,    \
    kAddConstant, kLoad, kLoad, kScale, kAddConstant, kMin, kScale, kAddConstant, kMin)            \
  X(LoadLoadLoadConstantAddConstantAddConstant, kLoad, kLoad, kLoad, kConstant, kAddConstant,      \
    kAddConstant)                                                                                  \
  X(LoadLoadLoadConstantLoadAddConstantAddConstant, kLoad, kLoad, kLoad, kConstant, kLoad,         \
    kAddConstant, kAddConstant)                                                                    \
  X(LoadLookup, kLoad, kLookup)                                                                    \
  X(LoadLookupAddScaledStoreStoreStoreSetRepeat, kLoad, kLookup, kAddScaled, kStore, kStore,       \
    kStore, kSet, kRepeat)                                                                         \
  X(LoadLookupLoadLoadAddScaledAddConstantAddScaledSelectSelectConstantSelect, kLoad, kLookup,     \
    kLoad, kLoad, kAddScaled, kAddConstant, kAddScaled, kSelect, kSelect, kConstant, kSelect)      \
  X(LoadScaleAddConstant, kLoad, kScale, kAddConstant)                                             \
  X(LookupAddScaledLoadLookupAddScaledStoreStoreSetRepeat, kLookup, kAddScaled, kLoad, kLookup,    \
    kAddScaled, kStore, kStore, kSet, kRepeat)                                                     \
  X(LookupAddScaledStoreStoreTransferSkipSetSetRepeatSetRepeat, kLookup, kAddScaled, kStore,       \
    kStore, kTransfer, kSkip, kSet, kSet, kRepeat, kSet, kRepeat)                                  \
  X(MarkScan, kMark, kScan)                                                                        \
  X(MarkSkip, kMark, kSkip)                                                                        \
  X(MinSelectSelectSelectAddScaledSelectSelectSelectAddScaledAddConstant, kMin, kSelect, kSelect,  \
    kSelect, kAddScaled, kSelect, kSelect, kSelect, kAddScaled, kAddConstant)                      \
  X(MulAddAdd, kMulAdd, kAdd)                                                                      \
  X(MulAddMulAdd, kMulAdd, kMulAdd)                                                                \
  X(MulAddMulAddTransferSkipCopyLoadLoadConstantLoadLoadAddConstantConstant, kMulAdd, kMulAdd,     \
    kTransfer, kSkip, kCopy, kLoad, kLoad, kConstant, kLoad, kLoad, kAddConstant, kConstant)       \
  X(MulAddSkip, kMulAdd, kSkip)                                                                    \
  X(MulAddTransfer, kMulAdd, kTransfer)                                                            \
  X(ProductAddScaled, kProduct, kAddScaled)                                                        \
  X(ProductAddScaledAddConstantMinSelect, kProduct, kAddScaled, kAddConstant, kMin, kSelect)       \
  X(RepeatSetSetCopyMulAddSetCopyCopyMulAddMulAddMulAdd, kRepeat, kSet, kSet, kCopy, kMulAdd,      \
    kSet, kCopy, kCopy, kMulAdd, kMulAdd, kMulAdd)                                                 \
  X(RepeatSkip, kRepeat, kSkip)                                                                    \
  X(RetraceScan, kRetrace, kScan)                                                                  \
  X(RetraceScanSetRetraceScanRepeat, kRetrace, kScan, kSet, kRetrace, kScan, kRepeat)              \
  X(ScanMarkScan, kScan, kMark, kScan)                                                             \
  X(ScanMarkScanAddRetraceScanScanMarkScanAddRepeat, kScan, kMark, kScan, kAdd, kRetrace, kScan,   \
    kScan, kMark, kScan, kAdd, kRepeat)                                                            \
  X(ScanScanAddScanScanAddScanScanAddScanScanAdd, kScan, kScan, kAdd, kScan, kScan, kAdd, kScan,   \
    kScan, kAdd, kScan, kScan, kAdd)                                                               \
  X(ScanSkip, kScan, kSkip)                                                                        \
  X(SelectSelect, kSelect, kSelect)                                                                \
  X(SelectSelectSelect, kSelect, kSelect, kSelect)                                                 \
  X(SelectSelectSelectSelectProductAddScaledProductAddScaledAddConstantMinSelectSelect, kSelect,   \
    kSelect, kSelect, kSelect, kProduct, kAddScaled, kProduct, kAddScaled, kAddConstant, kMin,     \
    kSelect, kSelect)                                                                              \
  X(SetAdd, kSet, kAdd)                                                                            \
  X(SetAddSkip, kSet, kAdd, kSkip)                                                                 \
  X(SetRepeat, kSet, kRepeat)                                                                      \
  X(SetRetraceScanRepeat, kSet, kRetrace, kScan, kRepeat)                                          \
  X(SetSet, kSet, kSet)                                                                            \
  X(SetSetSkip, kSet, kSet, kSkip)                                                                 \
  X(SetSkip, kSet, kSkip)                                                                          \
  X(SetSkipAddSweepAddSkipSetScan, kSet, kSkip, kAdd, kSweep, kAdd, kSkip, kSet, kScan)            \
  X(SetSkipSetAddTransferSkip, kSet, kSkip, kSet, kAdd, kTransfer, kSkip)                          \
  X(SkipAddAddAddAddAddAddAddSkip, kSkip, kAdd, kAdd, kAdd, kAdd, kAdd, kAdd, kAdd, kSkip)         \
  X(SkipAddSkipAddSkipAddSkipAddSkipAddSkip, kSkip, kAdd, kSkip, kAdd, kSkip, kAdd, kSkip, kAdd,   \
    kSkip, kAdd, kSkip)                                                                            \
  X(SkipTransferSetSetRepeat, kSkip, kTransfer, kSet, kSet, kRepeat)                               \
  X(StoreStore, kStore, kStore)                                                                    \
  X(StoreStoreAddSkipAddAddAddAddRepeatSweepRepeatRepeat, kStore, kStore, kAdd, kSkip, kAdd, kAdd, \
    kAdd, kAdd, kRepeat, kSweep, kRepeat, kRepeat)                                                 \
  X(StoreStoreSkipAddAddScanMoveScanAddRepeatRepeat, kStore, kStore, kSkip, kAdd, kAdd, kScan,     \
    kMove, kScan, kAdd, kRepeat, kRepeat)                                                          \
  X(TransferMoveRepeat, kTransfer, kMove, kRepeat)                                                 \
  X(TransferMulAddAddMulAddSetSkipAddSkipSetSetTransferTransfer, kTransfer, kMulAdd, kAdd,         \
    kMulAdd, kSet, kSkip, kAdd, kSkip, kSet, kSet, kTransfer, kTransfer)                           \
  X(TransferSkip, kTransfer, kSkip)                                                                \
  X(TransferSkipAddLoadAddConstantLoadConstantLoadLookupSelectSelectSelect, kTransfer, kSkip,      \
    kAdd, kLoad, kAddConstant, kLoad, kConstant, kLoad, kLookup, kSelect, kSelect, kSelect)        \
  X(TransferSkipTransferSkipTransferAddMoveRepeat, kTransfer, kSkip, kTransfer, kSkip, kTransfer,  \
    kAdd, kMove, kRepeat)                                                                          \
  X(TransferTransfer, kTransfer, kTransfer)

// The same for loops that have nothing else in them.
#define BFBENCH_WHOLE_LOOPS(X)                                                                     \
  X(LoopAddAddRepeat, kAdd, kAdd, kRepeat)                                                         \
  X(LoopAddAddRetraceScanAddRetraceScanRepeat, kAdd, kAdd, kRetrace, kScan, kAdd, kRetrace, kScan, \
    kRepeat)                                                                                       \
  X(LoopAddAddRetraceScanMarkScanAddRetraceScanMarkScanRepeat, kAdd, kAdd, kRetrace, kScan, kMark, \
    kScan, kAdd, kRetrace, kScan, kMark, kScan, kRepeat)                                           \
  X(LoopAddCopySetRepeat, kAdd, kCopy, kSet, kRepeat)                                              \
  X(LoopAddRepeat, kAdd, kRepeat)                                                                  \
  X(LoopAddRetraceScanSetRetraceScanRepeat, kAdd, kRetrace, kScan, kSet, kRetrace, kScan, kRepeat) \
  X(LoopAddTransferAddRepeat, kAdd, kTransfer, kAdd, kRepeat)                                      \
  X(LoopAddTransferRepeat, kAdd, kTransfer, kRepeat)                                               \
  X(LoopAddTransferTransferAddRepeat, kAdd, kTransfer, kTransfer, kAdd, kRepeat)                   \
  X(LoopAddTransferTransferRepeat, kAdd, kTransfer, kTransfer, kRepeat)                            \
  X(LoopAddTransferTransferTransferAddRepeat, kAdd, kTransfer, kTransfer, kTransfer, kAdd,         \
    kRepeat)                                                                                       \
  X(LoopAddTransferTransferTransferRepeat, kAdd, kTransfer, kTransfer, kTransfer, kRepeat)         \
  X(LoopAddTransferTransferTransferTransferTransferTransferAddRepeat, kAdd, kTransfer, kTransfer,  \
    kTransfer, kTransfer, kTransfer, kTransfer, kAdd, kRepeat)                                     \
  X(LoopCopyAddCopyAddSetRepeat, kCopy, kAdd, kCopy, kAdd, kSet, kRepeat)                          \
  X(LoopCopyCopyAddCopyAddSetRepeat, kCopy, kCopy, kAdd, kCopy, kAdd, kSet, kRepeat)               \
  X(LoopCopySetCopyCopyAddSetRepeat, kCopy, kSet, kCopy, kCopy, kAdd, kSet, kRepeat)               \
  X(LoopCopySetMulAddAddCopyAddSetRepeat, kCopy, kSet, kMulAdd, kAdd, kCopy, kAdd, kSet, kRepeat)  \
  X(LoopLoadLoadAddScaledLookupAddScaledLoadLookupAddScaledStoreStoreSetRepeat, kLoad, kLoad,      \
    kAddScaled, kLookup, kAddScaled, kLoad, kLookup, kAddScaled, kStore, kStore, kSet, kRepeat)    \
  X(LoopLoadLoadLoadAddScaledAddScaledStoreStoreSetRepeat, kLoad, kLoad, kLoad, kAddScaled,        \
    kAddScaled, kStore, kStore, kSet, kRepeat)                                                     \
  X(LoopLoadLoadLookupAddScaledLoadLookupAddScaledStoreStoreSetRepeat, kLoad, kLoad, kLookup,      \
    kAddScaled, kLoad, kLookup, kAddScaled, kStore, kStore, kSet, kRepeat)                         \
  X(LoopLoadLoadProductAddScaledStoreAddRepeat, kLoad, kLoad, kProduct, kAddScaled, kStore, kAdd,  \
    kRepeat)                                                                                       \
  X(LoopMulAddAddTransferRepeat, kMulAdd, kAdd, kTransfer, kRepeat)                                \
  X(LoopMulAddCopyAddSetRepeat, kMulAdd, kCopy, kAdd, kSet, kRepeat)                               \
  X(LoopMulAddCopySetRepeat, kMulAdd, kCopy, kSet, kRepeat)                                        \
  X(LoopMulAddLoadLoadLookupAddScaledStoreSetRepeat, kMulAdd, kLoad, kLoad, kLookup, kAddScaled,   \
    kStore, kSet, kRepeat)                                                                         \
  X(LoopMulAddMulAddAddMulAddAddSetRepeat, kMulAdd, kMulAdd, kAdd, kMulAdd, kAdd, kSet, kRepeat)   \
  X(LoopMulAddMulAddTransferRepeat, kMulAdd, kMulAdd, kTransfer, kRepeat)                          \
  X(LoopMulAddTransferRepeat, kMulAdd, kTransfer, kRepeat)                                         \
  X(LoopRetraceScanMarkScanSetRetraceScanMarkScanAddAddRepeat, kRetrace, kScan, kMark, kScan,      \
    kSet, kRetrace, kScan, kMark, kScan, kAdd, kAdd, kRepeat)                                      \
  X(LoopSetRepeat, kSet, kRepeat)                                                                  \
  X(LoopTransferAddRepeat, kTransfer, kAdd, kRepeat)                                               \
  X(LoopTransferRepeat, kTransfer, kRepeat)                                                        \
  X(LoopTransferTransferTransferAddAddRepeat, kTransfer, kTransfer, kTransfer, kAdd, kAdd, kRepeat)
