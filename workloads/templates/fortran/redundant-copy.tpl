== section-to-explicit-shape
also: malloc-churn
M: 200..500
--
real(dp), allocatable :: a(:,:)
contains
subroutine setup
  allocate(a(${M},${M}))
  call random_number(a)
end subroutine
subroutine corner(x,ld)
  integer :: ld
  real(dp) :: x(ld,*)
  x(1,1) = x(2,2)+x(3,1)
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,10
    call corner(<<<a(1:${M}-i,:),${M}-i:::a,${M}>>>)
  end do
  step = bits(a(1,1))
end function

== append-by-constructor
N: 500..3000
also: malloc-churn
--
integer, allocatable :: list(:)
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  integer :: i
@slow
  list = [integer ::]
  do i=1,${N}
    list = [list,i]
  end do
@fast
  if (.not. allocated(list)) allocate(list(${N}))
  do i=1,${N}
    list(i) = i
  end do
@end
  step = list(${N})
end function

== old-gets-new
also: malloc-churn
M: 100..400
flavour: *O3*
--
real(dp), allocatable :: u(:,:),v(:,:),t(:,:)
contains
subroutine setup
  allocate(u(${M},${M}))
  call random_number(u)
  v = u
end subroutine
integer(i8) function step()
  integer :: j
  do j=2,${M}-1
    v(:,j) = 0.5d0*(u(:,j-1)+u(:,j+1))
  end do
@slow
  u = v
@fast
  call move_alloc(u,t)
  call move_alloc(v,u)
  call move_alloc(t,v)
@end
  step = bits(u(2,2))
end function

== history-shifted-each-step
N: 2000..30000
also: malloc-churn
--
real(dp), allocatable :: h(:)
contains
subroutine setup
  allocate(h(${N}))
  call random_number(h)
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,100
@slow
    h(1:${N}-1) = h(2:${N})
    h(${N}) = i
@fast
    h(mod(i+zero,${N})+1) = i
@end
  end do
  step = bits(h(5))
end function

== derived-type-assigned
N: 2000..30000
also: malloc-churn
--
type state
  real(dp), allocatable :: field(:)
  real(dp) :: time
end type
type(state) :: current,trial
contains
subroutine setup
  allocate(current%field(${N}),source=1d0)
  current%time = 0
end subroutine
integer(i8) function step()
  integer :: i
  do i=1,50
@slow
    trial = current
    trial%field(i) = i
    current = trial
@fast
    current%field(i) = i
@end
  end do
  step = bits(current%field(1+zero))
end function

== string-grown-by-concatenation
N: 500..3000
also: malloc-churn
--
character(:), allocatable :: text
contains
subroutine setup
  continue
end subroutine
integer(i8) function step()
  integer :: i
@slow
  text = ''
  do i=1,${N}
    text = text//'a line of output'
  end do
@fast
  text = repeat(' ',16*${N})
  do i=1,${N}
    text(16*i-15:16*i) = 'a line of output'
  end do
@end
  step = ichar(text(9:9))
end function

== neighbours-by-cshift
N: 2000..30000
also: malloc-churn
flavour: *O3*
--
real(dp), allocatable :: u(:),d(:)
contains
subroutine setup
  allocate(u(${N}))
  call random_number(u)
  allocate(d(${N}))
  call random_number(d)
end subroutine
integer(i8) function step()
@slow
  d = cshift(u,1)-cshift(u,-1)
@fast
  d(2:${N}-1) = u(3:)-u(:${N}-2)
  d(1) = u(2)-u(${N})
  d(${N}) = u(1)-u(${N}-1)
@end
  step = bits(d(2))
end function

== function-returns-whole-array
N: 2000..30000
also: malloc-churn
--
real(dp), allocatable :: a(:)
contains
subroutine setup
  allocate(a(${N}))
  call random_number(a)
end subroutine
function changed(x,k) result(y)
  real(dp) :: x(:)
  integer :: k
  real(dp), allocatable :: y(:)
  y = x
  y(k) = k
end function
integer(i8) function step()
  integer :: i
  do i=1,40
    <<<a=changed(a,i):::a(i)=i>>>
  end do
  step = bits(a(3+zero))
end function

== zeroed-work-array
N: 2000..30000
--
real(dp), allocatable :: w(:)
contains
subroutine setup
  allocate(w(${N}))
  call random_number(w)
end subroutine
integer(i8) function step()
  w = 0
  w(1+zero) = 1
  step = bits(w(seven))
end function
