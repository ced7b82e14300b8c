== work-array-per-call
N: 4500000..5000000
also: memory-bandwidth
--
real(dp), allocatable :: w(:)
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  integer :: i
  if (.not. allocated(w)) allocate(w(${N}))
  do i=1,${N}/4,64
    w(i) = i
  end do
  step = bits(w(1+zero))
  <<<deallocate(w):::>>>
end function
