== allocate-in-element-loop
N: 1000..4000
K: 3..12
also: scalar-loop
--
real(dp) :: x(${N})
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: i
  real(dp), allocatable :: w(:)
  <<<:::allocate(w(${K}+zero))>>>
  do i=1,${N}
    <<<allocate(w(${K}+zero)):::>>>
    w = x(i)
    x(i) = w(seven/7)*0.5d0+0.1d0
    <<<deallocate(w):::>>>
    ${WORK(i)}
  end do
  step = bits(x(1))
end function

== automatic-array-on-heap
N: 1000..4000
K: 3..12
also: scalar-loop
flags: <<<:::-fstack-arrays>>>
--
real(dp) :: x(${N}+${K})
contains
subroutine setup
  call random_number(x)
end subroutine
real(dp) function spread_of(v,n)
  integer :: n
  real(dp) :: v(n),t(n)
  t = v-v(1)
  spread_of = t(n)*t(n/2)
end function
integer(i8) function step()
  integer :: i
  real(dp) :: s
  s = 0
  do i=1,${N}
    s = s+spread_of(x(i:),${K}+zero)
  end do
  step = bits(s)
end function

== allocatable-result-per-particle
N: 1000..4000
also: scalar-loop
--
real(dp) :: p(3,${N})
contains
subroutine setup
  call random_number(p)
end subroutine
function cross(a,b) result(c)
  real(dp) :: a(3),b(3)
@slow
  real(dp), allocatable :: c(:)
@fast
  real(dp) :: c(3)
@end
  c = [a(2)*b(3)-a(3)*b(2),a(3)*b(1)-a(1)*b(3),a(1)*b(2)-a(2)*b(1)]
end function
integer(i8) function step()
  integer :: i
  real(dp) :: s(3)
  s = 0
  do i=2,${N}-1
    s = s+cross(p(:,i),p(:,i-1))+cross(p(:,i),p(:,i+1))
  end do
  step = bits(sum(s))
end function

== trimmed-names-joined
N: 1000..4000
also: call-overhead
--
character(16) :: names(${N}),key*32
contains
subroutine setup
  names = 'tracer'
end subroutine
integer(i8) function step()
  integer :: i
  step = 0
  do i=1,${N}
@slow
    key = trim(names(i))//'_'//trim(names(1))
@fast
    key = names(i)
    key(7:7) = '_'
    key(8:) = names(1)
@end
    step = step+ichar(key(seven:seven))
  end do
end function

== reallocated-on-assignment
N: 1000..4000
also: scalar-loop
--
real(dp) :: x(64)
real(dp), allocatable :: part(:)
contains
subroutine setup
  call random_number(x)
  allocate(part(64))
end subroutine
integer(i8) function step()
  integer :: i
  step = 0
  do i=1,${N}
    <<<part=x(1:2+iand(i,7)):::part(1:2+iand(i,7))=x(1:2+iand(i,7))>>>
    step = step+int(9*part(2))
    ${WORK(i)}
  end do
end function

== operator-with-allocatable-part
N: 1000..4000
also: scalar-loop
--
type vec
@slow
  real(dp), allocatable :: c(:)
@fast
  real(dp) :: c(4)
@end
end type
type(vec) :: a,b
contains
subroutine setup
  a%c = [1,2,3,4]
  b = a
end subroutine
type(vec) function plus(x,y)
  type(vec), intent(in) :: x,y
  plus = vec(0.5d0*x%c+y%c)
end function
integer(i8) function step()
  integer :: i
  do i=1,${N}
    a = plus(a,b)
  end do
  step = bits(a%c(1))
end function

== pack-to-count
N: 1000..4000
also: branch-mispredict, scalar-loop
--
real(dp) :: x(${N}+8)
contains
subroutine setup
  integer :: i
  do i=1,${N}+8
    x(i) = mod(i,4)
  end do
end subroutine
integer(i8) function step()
  integer :: i
  step = 0
  do i=1,${N}
    step = step+<<<size(pack(x(i:i+seven),x(i:i+seven)>1)):::count(x(i:i+seven)>1)>>>
  end do
end function

== pointer-nodes-per-step
N: 1000..4000
also: scalar-loop
--
type node
  integer :: v
  type(node), pointer :: next
end type
type(node), target :: pool(${N})
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  integer :: i
  type(node), pointer :: head,p
  head => null()
  do i=1,${N}
    <<<allocate(p):::p=>pool(i)>>>
    p = node(i,head)
    head => p
  end do
  step = 0
  do while (associated(head))
    p => head
    head => p%next
    step = step+p%v
    <<<deallocate(p):::>>>
  end do
end function

== one-allocation-per-sweep
N: 4000..20000
also: scalar-loop
--
real(dp), allocatable :: x(:)
contains
subroutine setup
  allocate(x(${N}))
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: r
  real(dp), allocatable :: w(:)
  allocate(w(${N}+zero))
  w = x
  do r=1,8
    w = w*x+0.1d0
  end do
  step = bits(w(seven))
end function

== spread-for-outer-product
N: 1000..4000
also: redundant-copy, scalar-loop
--
real(dp) :: a(3,${N}),t(3,3)
contains
subroutine setup
  call random_number(a)
end subroutine
integer(i8) function step()
  integer :: i, k
  do i=1,${N}
@slow
    t = t+spread(a(:,i),2,3)*spread(a(:,i),1,3)
@fast
    do k=1,3
      t(:,k) = t(:,k)+a(:,i)*a(k,i)
    end do
@end
  end do
  step = bits(t(2,2))
end function

== overlapping-sections-temporary
N: 1000..4000
also: scalar-loop
--
real(dp) :: v(8,${N})
contains
subroutine setup
  call random_number(v)
end subroutine
integer(i8) function step()
  integer :: i, j
  integer :: k
  k = seven-3
  do i=2,${N}
@slow
    v(1:k,i) = v(k:1:-1,i)
@fast
    do j=1,k/2
      v(j,i) = v(k+1-j,i)
    end do
@end
  end do
  step = bits(v(2,${N}))
end function

== polymorphic-copy-per-item
N: 1000..4000
also: scalar-loop
--
type shape
  real(dp) :: r=1
end type
class(shape), allocatable :: one,copy
contains
subroutine setup
  allocate(one)
  allocate(copy)
end subroutine
integer(i8) function step()
  integer :: i
  step = 0
  do i=1,${N}
@slow
    deallocate(copy)
    allocate(copy,source=one)
@fast
    copy%r = one%r
@end
    step = step+int(copy%r*i)
    ${WORK(i)}
  end do
end function

== expression-as-argument
N: 1000..4000
also: call-overhead
flags: -fno-inline
--
real(dp) :: x(6,${N})
contains
subroutine setup
  call random_number(x)
end subroutine
real(dp) function first_two(v)
  real(dp) :: v(:)
  first_two = v(1)*v(2)
end function
integer(i8) function step()
  integer :: i
  real(dp) :: s,w(6)
  s = 0
  do i=2,${N}
@slow
    s = s+first_two(x(:seven-1,i)-x(:seven-1,i-1))
@fast
    w = x(:,i)-x(:,i-1)
    s = s+first_two(w)
@end
  end do
  step = bits(s)
end function
