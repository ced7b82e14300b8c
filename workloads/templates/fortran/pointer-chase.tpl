== linked-cell-list
N: 5000..150000
--
integer, allocatable :: next(:),o(:)
real(dp), allocatable :: m(:)
integer :: head
contains
subroutine setup
  integer :: i
  o = permutation(${N})
  allocate(next(${N}))
  allocate(m(${N}))
  call random_number(m)
  head = 0
  do i=1,${N}
    next(o(i)) = head
    head = o(i)
  end do
end subroutine
integer(i8) function step()
  integer :: k
  step = 0
@slow
  k = head
  do while (k>0)
    step = step+int(9*m(k))
    k = next(k)
  end do
@fast
  do k=1,${N}
    step = step+int(9*m(k))
  end do
@end
end function

== pointer-list-of-items
N: 5000..150000
--
type item
  type(item), pointer :: next=>null()
  integer :: mass=1
end type
type(item), pointer :: pool(:),head
contains
subroutine setup
  integer :: i
  integer, allocatable :: o(:)
  o = <<<permutation(${N}):::[(i,i=1,${N})]>>>
  allocate(pool(${N}))
  do i=2,${N}
    pool(o(i-1))%next=>pool(o(i))
  end do
  head => pool(o(1))
end subroutine
integer(i8) function step()
  type(item), pointer :: p
  p => head
  step = 0
  do while (associated(p))
    step = step+p%mass
    ${WORK(step)}
    p => p%next
  end do
end function
